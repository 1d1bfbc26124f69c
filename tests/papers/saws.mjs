import { greatest } from 'd3-array';
import * as m from './measure.mjs';

const FEEDBACK = ['a-steal', 'saws'];
const TITLES = { 'a-steal': 'A-Steal', saws: 'SAWS', 'ws-equi': 'WS-EQUI' };

function speedUp() {
  const { at, values } = m.sweep('saws-fig-1a');
  const time = (benchmark, cores) => at('ws-equi', { benchmark, cores }).makespan_s;
  const gain = (benchmark) => m.ratio(time(benchmark, 1), time(benchmark, 32));
  const isNearlyLinear = (benchmark) => gain(benchmark).mean > 0.75 * 32;
  return [
    [
      'Fig. 1a',
      'Only fib and LU speed up nearly linearly (here: over 24× on 32 cores)',
      m.list(values('benchmark'), (name) => `${name} ${m.times(gain(name))}`),
      m.holdsFor(
        values('benchmark'),
        (name) => isNearlyLinear(name) === ['fib', 'lu'].includes(name),
      ),
    ],
  ];
}

function copies() {
  const { at, values } = m.sweep('saws-fig-1bc');
  const names = values('benchmark');
  const claim = (text, scheduler, measure) => {
    const of = (benchmark) => measure(at(scheduler, { benchmark, copies: 8 }).makespan_s);
    const ours = m.list(names, (name) => `${name} ${m.percent(of(name))}`);
    return ['Fig. 1b, c', text, `8 copies: ${ours}`, m.holdsFor(names, (name) => of(name).low > 0)];
  };
  return [
    claim('Plain work stealing has a longer makespan than FCFS', 'ws', m.change),
    claim('EQUI has a shorter makespan than FCFS', 'ws-equi', m.saving),
  ];
}

function desires() {
  const { runs } = m.stealscope(['run', m.scenarioPath('saws-fig-4'), '--series']);
  const [aSteal, saws] = runs.map((run) => run.jobs[0].desire.slice(0, 12));
  const steady = (series) => series.slice(6).every((desire) => desire === 10);
  const swings = aSteal.slice(4).every((desire, index) => desire !== aSteal[index + 3]);
  return [
    ['Fig. 4a', "A-Steal's desire never settles", aSteal.join(', '), m.holdsIf(swings)],
    [
      'Fig. 4b',
      "SAWS's overshoots a little, then stays at 10",
      saws.join(', '),
      m.holdsIf(steady(saws)),
    ],
  ];
}

function quantum() {
  const { at, values } = m.sweep('saws-fig-7');
  return FEEDBACK.map((scheduler) => {
    const cost = (benchmark, quantum_s) =>
      m.change(at(scheduler, { benchmark, quantum_s }).makespan_s);
    return [
      'Fig. 7',
      `${TITLES[scheduler]}'s makespan exceeds WS-EQUI's more at 1 ms than at 50 ms`,
      m.list(
        values('benchmark'),
        (name) =>
          `${name} ${m.percent(cost(name, 0.001))} at 1 ms, ${m.percent(cost(name, 0.05))} at 50 ms`,
      ),
      m.holdsFor(values('benchmark'), (name) => cost(name, 0.001).low > cost(name, 0.05).high),
    ];
  });
}

function batches() {
  const { at, values } = m.sweep('saws-fig-8');
  const saved = (scheduler, benchmark, copies) =>
    m.saving(at(scheduler, { benchmark, copies }).makespan_s);
  const shorter = ['checkers', 'strassen'].flatMap((name) =>
    FEEDBACK.map((scheduler) => [
      'Fig. 8',
      `${TITLES[scheduler]} shortens WS-EQUI's makespan for copies of ${name}`,
      m.list(values('copies'), (count) => `${count}: ${m.percent(saved(scheduler, name, count))}`),
      m.holdsFor(values('copies'), (count) => saved(scheduler, name, count).low > 0),
    ]),
  );
  const converge = [
    'Fig. 8c',
    'With 12 copies of LU all three are alike (here: within 5%)',
    m.list(FEEDBACK, (name) => `${TITLES[name]} ${m.percent(saved(name, 'lu', 12))} shorter`),
    m.holdsFor(FEEDBACK, (name) => Math.abs(saved(name, 'lu', 12).mean) < 0.05),
  ];
  return [...shorter, converge];
}

const PUBLISHED_GAINS = [
  ['mean_response_s', 'Mean response', 'a-steal', 0.1243],
  ['mean_response_s', 'Mean response', 'ws-equi', 0.2132],
  ['utilization', 'Utilization', 'a-steal', 0.2578],
  ['utilization', 'Utilization', 'ws-equi', 0.4698],
  ['makespan_s', 'Makespan', 'a-steal', 0.0302],
  ['makespan_s', 'Makespan', 'ws-equi', 0.0718],
];

function stream() {
  const { at, values } = m.sweep('saws-fig-9');
  const gains = PUBLISHED_GAINS.map(([key, title, rival, published]) => {
    // SAWS is the sweep's baseline, and its gain is a share of the rival's figure.
    const gain = (rate) => {
      const { mean, difference } = at(rival, { rate })[key];
      return m.scaled(difference, (key === 'utilization' ? -1 : 1) / mean);
    };
    const best = (rates) => greatest(rates, (rate) => gain(rate).mean);
    const inPaper = best(values('rate').filter((rate) => rate <= 1));
    const beyond = best(values('rate').filter((rate) => rate > 1));
    return [
      'Fig. 9',
      `${title}: SAWS is up to ${(100 * published).toFixed(2)}% better than ${TITLES[rival]}`,
      `${m.percent(gain(inPaper))} at λ = ${inPaper}; beyond the paper's rates, ${m.percent(gain(beyond))} at λ = ${beyond}`,
      m.judgeGain(gain(inPaper), published),
    ];
  });
  const light = m.saving(at('ws-equi', { rate: 1 / 16 }).mean_response_s);
  const underLightLoad = [
    'Fig. 9',
    'Under light load WS-EQUI responds sooner than SAWS',
    `By ${m.percent(light)} at λ = 1/16`,
    m.holdsIf(light.low > 0),
  ];
  return [...gains, underLightLoad];
}

export default [speedUp, copies, desires, quantum, batches, stream];
