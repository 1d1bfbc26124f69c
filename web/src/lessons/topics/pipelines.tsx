import { mean, range, transpose } from 'd3-array';
import { meanCrowd } from '../../trace/stream';
import { formatPercent } from '../../views';
import { Term } from '../../views/glossary';
import { duration, Experiment, useKnob } from '../frame/Experiment';
import { useSweep } from '../frame/useSweep';
import type { Figures, FigureProps, Lesson } from '../lesson';
import { outlined } from '../outlines/Outline';
import { FIRING, ORDERED_FIRING, PRS, PSS, QES, RANDOM_STEALING } from '../outlines/streams';

const WAIT_LIMITS = [10, 100, 1000, 10_000, 100_000];

const scenario = (job: object, schedulers: unknown[], slowdown = 1) => ({
  model: 'stream',
  machine: {
    cores: 12,
    sockets: 1,
    memory: 'westmere-40',
    slowdown,
    costs: { queue_operation: '20ns', cache_line: '100ns', thread_switch: '200ns' },
  },
  jobs: [job],
  schedulers,
});

const IMAGES = { workload: 'srad', items: 200 * 64 * 64, compute: false };
const EVEN_STAGES = {
  workload: 'pipeline',
  items: 400,
  kernels: [
    { name: 'read', work: '0.2us' },
    ...['decode', 'blur', 'sharpen', 'encode'].map((name) => ({ name, work: '10us' })),
    { name: 'write', work: '0.2us' },
  ],
};
const slowed = (schedulers: unknown[]) => scenario(EVEN_STAGES, schedulers, 10);

const roomy = (use: string, more = {}) => ({ use, queue_scale: 4, ...more });
const stall = (result: Figures) => formatPercent(Number(result.stall_share), 1);

const UNEVEN = {
  workload: 'pipeline',
  items: 40,
  kernels: [
    { name: 'read', work: '0.5us' },
    { name: 'filter', work: '20us', variability: 0.9 },
    { name: 'write', work: '0.5us' },
  ],
};

function small(cores: number) {
  const whole = scenario(UNEVEN, ['qes']);
  return { ...whole, machine: { ...whole.machine, cores } };
}

function OneCore() {
  return (
    <Experiment
      bare
      scenario={small(1)}
      beside={outlined(FIRING)}
      withholds={['stall']}
      views={['kernels']}
      controls={['play', 'step', 'scrub']}
      startAt={30_000}
      finding={() =>
        'One core runs three kernels. Each gauge is a queue. Play it: the core has to move on whenever its input is empty or its output is full.'
      }
    />
  );
}

function Tickets() {
  return (
    <Experiment
      bare
      scenario={small(4)}
      beside={outlined(ORDERED_FIRING)}
      views={['timeline']}
      controls={['play', 'step', 'scrub']}
      startAt={60_000}
      finding={([run]) => (
        <>
          Four cores share a filter whose firings differ in length. A quick one waits for the slow
          one ahead of it, so the cores stall for <b>{stall(run)}</b> of their time.
        </>
      )}
    />
  );
}

function Setup() {
  return (
    <Experiment
      scenario={scenario(IMAGES, ['random-stealing'])}
      beside={outlined(RANDOM_STEALING)}
      views={['kernels', 'explanation']}
      controls={['play', 'step', 'scrub']}
      startAt={700_000}
      bare
    />
  );
}

function Reveal() {
  return (
    <Experiment
      bare
      scenario={scenario(IMAGES, ['qes'])}
      beside={outlined(QES)}
      views={['kernels', 'timeline']}
      height={220}
      controls={['play', 'step', 'scrub']}
      startAt={2_800_000}
      finding={(_, [herd]) => (
        <>
          Under QES the busiest kernel has <b>{formatPercent(meanCrowd(herd))}</b> of the cores in
          the mean. The timeline colours each core by its kernel.
        </>
      )}
    />
  );
}

function Dice() {
  return (
    <Experiment
      scenario={scenario(IMAGES, ['qes', 'qes-pss'])}
      beside={outlined(PSS)}
      views={['timeline']}
      height={200}
      controls={['play', 'step', 'scrub']}
      startAt={2_800_000}
      finding={([qes, pss], [herd, spread]) => (
        <>
          With PSS the busiest kernel has <b>{formatPercent(meanCrowd(spread))}</b> of the cores,
          down from {formatPercent(meanCrowd(herd))}. They stall for {stall(pss)} of their time,
          against {stall(qes)}.
        </>
      )}
    />
  );
}

const withLimit = (limit: number) => roomy('qes-pss-prs', { wait_limit: limit });
const RIVALS = [roomy('qes-pss'), roomy('random-stealing'), 'static'];
const CONTENDERS = [
  ...RIVALS,
  ...WAIT_LIMITS.map((limit) => ({ ...withLimit(limit), name: `C ${limit}` })),
];
// Luck alone moves one run's time by as much as PRS does.
const REPEATS = range(1, 17).map((seed) => ({ ...slowed(CONTENDERS), seed }));

/** An entry for each contender. */
const meansOf = (repeats: Figures[][]) =>
  transpose<Figures>(repeats).map((runs) => ({
    time: mean(runs, (run) => run.makespan_s) ?? 0,
    stalls: formatPercent(mean(runs, (run) => Number(run.stall_share)) ?? 0, 1),
  }));

function Challenge({ onGoal }: FigureProps) {
  const [limit, knob] = useKnob('Wait limit C', WAIT_LIMITS, 100_000);
  const { results } = useSweep(REPEATS);
  const [without, random, planned, ...limited] = meansOf(results ?? []);
  const chosen = limited.at(WAIT_LIMITS.indexOf(limit));
  return (
    <Experiment
      scenario={slowed([withLimit(limit)])}
      bare
      beside={outlined(PRS)}
      views={['timeline']}
      startAt={1_500_000}
      onGoal={onGoal}
      reached={() => chosen !== undefined && chosen.time <= 0.9 * without.time}
      finding={([run]) =>
        chosen && (
          <>
            This run takes {duration(run.makespan_s)}. In the mean of {REPEATS.length} runs, this C
            takes <b>{duration(chosen.time)}</b> and stalls for {chosen.stalls}. Without PRS it
            takes {duration(without.time)} and stalls for {without.stalls}. Random stealing takes{' '}
            {duration(random.time)}, and a static schedule {duration(planned.time)}.
          </>
        )
      }
    >
      {knob}
    </Experiment>
  );
}

export default {
  aims: [
    'say why keeping a stream in order makes cores wait for one another',
    'recognise a thundering herd in a timeline',
    'say what QES, PSS and PRS each respond to',
  ],
  introduction: (
    <>
      <p>
        A stream program is a graph of <Term id="kernel">kernels</Term> joined by queues of limited
        size. In one <Term id="firing" />, a kernel takes an item from its input, and puts a result
        on its output.
      </p>
      <OneCore />
      <p>
        A sequential kernel takes one core at a time. Many may run a parallel one at once, but the
        items must stay in order. So each takes a <Term id="ticket">ticket</Term> with its input,
        and <Term id="stall">stalls</Term> if it is ready before its turn.
      </p>
      <Tickets />
      <p>
        Which kernel should a core run? Here 200 pictures pass through a noise filter of four
        parallel kernels, on twelve cores. One kernel, <i>coefficients</i>, has nearly two thirds of
        the work. A core that meets an empty or a full queue tries a kernel at random, as a thief
        would, though the queue could tell it where the work is.
      </p>
    </>
  ),
  setup: Setup,
  prediction: {
    question: (
      <>
        Under <Term id="qes">QES</Term>, queue event-based scheduling, a core stays with its kernel
        until a queue blocks it. Then it goes to the producer of the empty queue, or the consumer of
        the full one. Where will the twelve cores be at a typical moment?
      </>
    ),
    choices: [
      'About eight at coefficients, and the rest spread out',
      'Nearly all at one kernel, which keeps changing',
      'All at coefficients, all the time',
    ],
    right: 1,
  },
  reveal: Reveal,
  explanation: (
    <>
      <p>
        Cores at one kernel meet the same empty queue at about the same time, and all draw the same
        conclusion. That is a <Term id="thundering-herd">thundering herd</Term>: it shows as stripes
        from the top of the timeline to the bottom. A herd contends for the same two queues, and
        waits in one line of tickets.
      </p>
      <p>
        <Term id="pss">PSS</Term>, probabilistic speculative scheduling, breaks it up with dice.
        After each firing a core may move before it has to: back if its input is under half full, or
        on if its output is over half full. The further from half, the likelier, so cores leave one
        by one.
      </p>
      <Dice />
      <p>
        Here that saves next to no time, although this machine charges for cache misses: on twelve
        cores of one chip, even a herd spends nearly all its time in kernels. On 40 real cores, the
        rules’ authors measured mean speedups of 25.3 under random stealing, 28.9 under QES and 30.8
        with PSS. Nor does a herd always form: with equal kernels, QES can settle down by itself.
      </p>
    </>
  ),
  goal: (
    <>
      In a pipeline of four 10 µs kernels, core 0 is ten times slower, and holds up everyone behind
      its ticket. With <Term id="prs">PRS</Term>, probabilistic random scheduling, a stalled core
      checks its turn every 100 ns. If it checked T times in a row, it afterwards leaves for a
      random kernel with probability T / C. Find a C that takes 10% less time than no PRS, in the
      mean.
    </>
  ),
  challenge: Challenge,
  takeaway:
    'The slow core seldom waits, so PRS leaves it where it is, and sends away the fast ones that waited behind it. Others soon take their place, so the stalls shrink but do not go. C has to suit the length of the waits: 100 µs is a thousand checks. A static schedule cannot adapt at all, since every barrier waits for the slow core.',
} satisfies Lesson;
