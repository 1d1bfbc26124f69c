import { Kind, type Run } from '../../trace';
import { counted } from '../../views';
import { Term } from '../../views/glossary';
import { Experiment } from '../frame/Experiment';
import { StealingGame } from '../games/StealingGame';
import type { Lesson } from '../lesson';
import { ALONE, idealMachine } from './jobs';

/** Of a run on one core, where nothing is stolen. */
function countPushes({ events }: Run) {
  let [pushes, length, longest] = [0, 0, 0];
  for (let event = 0; event < events.length; event++) {
    if (events.kind(event) === Kind.Pop) length--;
    if (events.kind(event) !== Kind.Push) continue;
    pushes++;
    longest = Math.max(longest, ++length);
  }
  return { pushes, longest };
}

function Setup() {
  return (
    <Experiment
      bare
      scenario={{
        machine: { cores: 2, costs: { base: 'ideal', steal: '10us' } },
        jobs: [{ workload: 'fib', n: 6, cost_scale: 1000 }],
        schedulers: ALONE,
      }}
      views={['machine']}
      controls={['play', 'step', 'scrub']}
      pace="events"
      startAt={0}
      finding={([
        {
          jobs: [job],
        },
      ]) => (
        <>
          Step through fib(6) on two cores, and watch both ends of core 0’s deque. The whole run
          needs {counted(job.steals, 'steal')} to reach its answer, {job.answer}.
        </>
      )}
    />
  );
}

function Reveal() {
  return (
    <Experiment
      bare
      autoplay
      scenario={{
        machine: idealMachine(1),
        jobs: [{ workload: 'loop', tasks: 8, work: '1ms' }],
        schedulers: ALONE,
      }}
      views={['machine']}
      controls={['play', 'step', 'scrub']}
      pace="events"
      startAt={0}
      finding={(_, [trace]) => {
        const { pushes, longest } = countPushes(trace);
        return (
          <>
            The loop is pushed {counted(pushes, 'time')}, and popped as often. The deque never holds
            more than <b>{counted(longest, 'frame')}</b>.
          </>
        );
      }}
    />
  );
}

export default {
  aims: [
    'say what a spawn does to a deque',
    'say which end the owner uses and which a thief, and why',
    'explain why it is the parent that waits to be stolen',
  ],
  introduction: (
    <>
      <p>
        Real programs make their tasks as they run. A <Term id="spawn" /> is a call that <i>may</i>{' '}
        run alongside its caller, and a <Term id="sync" /> waits for the calls that were spawned.
      </p>
      <pre>{`fib(n):
  if n < 2: return n
  x = spawn fib(n - 1)
  y = fib(n - 2)
  sync
  return x + y`}</pre>
      <p>
        Each core has a <Term id="worker" />, and each worker has a <Term id="deque" />: a list with
        two ends. At a spawn the worker <Term id="push">pushes</Term> the parent’s{' '}
        <Term id="frame" /> onto the bottom, and runs the child. When the child ends, it{' '}
        <Term id="pop">pops</Term> the parent and carries on. A worker with nothing left becomes a{' '}
        <Term id="thief" />: it picks another at random, and <Term id="steal">steals</Term> the
        frame at the top.
      </p>
    </>
  ),
  setup: Setup,
  prediction: {
    question:
      'A loop spawns eight tasks, one after another, on a single core. What is the most that the deque ever holds?',
    choices: ['One frame', 'Seven frames', 'Eight frames'],
    right: 0,
  },
  reveal: Reveal,
  explanation: (
    <>
      <p>
        What waits in the deque is not the children but <i>the rest of the loop</i>, the parent’s{' '}
        <Term id="continuation" />. Had the worker queued the children, a loop of a million spawns
        would queue a million tasks. This way a deque is never deeper than the calls are nested, and
        a worker that nobody robs runs in just the order of the serial program.
      </p>
      <p>
        Thieves take the top because it is the oldest frame. In a program that divides and conquers,
        that is the one with the most left to do, so one steal feeds a thief for long and steals
        stay rare. It also keeps them away from the bottom, where the owner is busy.
      </p>
    </>
  ),
  goal: 'Play the scheduler. Three cores sum twelve items: sum spawns its left half, then does its right. Each time that a core needs work, tap the frame it should take.',
  challenge: StealingGame,
  takeaway:
    'Your own bottom first, and otherwise someone’s top. No worker needs to see the whole job, and only the idle ones spend time looking for work.',
  practice: ['deque'],
} satisfies Lesson;
