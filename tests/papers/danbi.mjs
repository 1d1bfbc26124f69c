import * as m from './measure.mjs';

const BEST = 'qes-pss-prs';
const SPEEDUPS = { 'random-stealing': 25.3, qes: 28.9, 'qes-pss': 30.8, [BEST]: 33.7 };

const isNear = (value, wanted) => Math.abs(value / wanted - 1) <= 0.1;
/** Of a figure that `read` gives for each benchmark of the sweep. */
const overBenchmarks = ({ values }, read) => m.spread(values('benchmark').map(read));
const metric = (sweep, scheduler, key, point) =>
  overBenchmarks(sweep, (benchmark) => sweep.at(scheduler, { benchmark, ...point })[key].mean);

function staticSchedule() {
  const { speedup, stall_share } = m
    .sweep('danbi-fig-1')
    .at('static', { benchmark: 'tde', cores: 40 });
  return [
    [
      'Fig. 1',
      'Statically scheduled, TDE reaches only 7.5×, and spends 85.3% of its time at barriers',
      `${m.times(speedup)}; ${m.percent(stall_share)}`,
      m.holdsIf(isNear(speedup.mean, 7.5)),
    ],
  ];
}

function scalability() {
  const sweep = m.sweep('danbi-fig-5');
  const speedup = (scheduler) => metric(sweep, scheduler, 'speedup', { cores: 40 });
  const schedulers = Object.keys(SPEEDUPS);
  const gain = overBenchmarks(sweep, (benchmark) => {
    const of = (scheduler) => sweep.at(scheduler, { benchmark, cores: 40 }).speedup.mean;
    return of(BEST) / of('random-stealing') - 1;
  });
  return [
    ...schedulers.map((scheduler) => [
      'Fig. 5',
      `The mean speedup under \`${scheduler}\` is ${SPEEDUPS[scheduler]}×`,
      m.times(speedup(scheduler)),
      m.holdsIf(isNear(speedup(scheduler).mean, SPEEDUPS[scheduler])),
    ]),
    [
      'Fig. 5',
      'QES, PSS and PRS together are 33% faster than random stealing',
      m.percent(gain),
      m.judgeGain(gain, 0.33),
    ],
  ];
}

function timeAndThreads() {
  const sweep = m.sweep('danbi-fig-6-8');
  const stalls = ['random-stealing', 'qes', 'qes-pss'].map(
    (scheduler) => sweep.at(scheduler, { benchmark: 'gaussian' }).stall_share,
  );
  const falls = stalls[0].low > stalls[1].high && stalls[1].low > stalls[2].high;
  const application = metric(sweep, BEST, 'application_share');
  const [threads, peak] = ['mean_threads', 'peak_threads'].map((key) => metric(sweep, BEST, key));
  return [
    [
      'Fig. 6',
      'In `gaussian`, stalls fall from 24.8% under random stealing to 13.3% with QES and 0.03% with PSS',
      m.list(stalls, m.percent),
      falls && !isNear(stalls[0].mean, 0.248) ? 'In direction only' : m.holdsIf(falls),
    ],
    [
      'Fig. 6',
      'With all three rules, 91% of the time is the application’s',
      m.percent(application),
      m.holdsIf(isNear(application.mean, 0.91)),
    ],
    [
      'Fig. 8',
      'There are 43 threads in the mean',
      m.plain(threads, 'threads'),
      m.holdsIf(isNear(threads.mean, 43)),
    ],
    ['Fig. 8', 'And 83 at most', m.plain(peak, 'threads'), m.holdsIf(peak.high <= 83 * 1.1)],
  ];
}

function queueSizes() {
  const sweep = m.sweep('danbi-fig-9');
  const worst = (benchmark) => {
    const speedup = (scale) => sweep.at(BEST, { benchmark, scale }).speedup.mean;
    return Math.max(
      ...sweep.values('scale').map((scale) => Math.abs(speedup(scale) / speedup(1) - 1)),
    );
  };
  return [
    [
      'Fig. 9',
      'Queues from a third to three times the size change the speed by under 2%',
      `Largest change: ${m.percent(overBenchmarks(sweep, worst))}`,
      m.holdsFor(sweep.values('benchmark'), (benchmark) => worst(benchmark) < 0.02),
    ],
  ];
}

function ticketServers() {
  const sweep = m.sweep('danbi-fig-10');
  const [scalable, naive] = ['scalable', 'naive'].map((name) => metric(sweep, name, 'speedup'));
  return [
    [
      'Fig. 10',
      'A naive ticket server lowers the mean speedup from 33.7× to 26.2×',
      `From ${m.times(scalable)} to ${m.times(naive)}`,
      m.holdsIf(isNear(naive.mean / scalable.mean, 26.2 / 33.7)),
    ],
  ];
}

function slowCore() {
  const loss = (name, scheduler) => {
    const sweep = m.sweep(name);
    const speedup = (benchmark, slowdown) =>
      sweep.at(scheduler, { benchmark, slowdown }).speedup.mean;
    return overBenchmarks(sweep, (each) => 1 - speedup(each, 10) / speedup(each, 1));
  };
  const row = (claim, ours, published) => [
    'Fig. 12',
    claim,
    m.percent(ours),
    ours.low > 0 && !isNear(ours.mean, published) ? 'In direction only' : m.holdsIf(ours.low > 0),
  ];
  const moves = m.sweep('danbi-fig-13').at(BEST, { slowdown: 10 });
  return [
    row('One core ten times slower costs 20%', loss('danbi-fig-12', BEST), 0.2),
    row('It costs a static schedule 59.7%', loss('danbi-fig-12-static', 'static'), 0.597),
    [
      'Fig. 13',
      'The slow core takes far fewer PRS moves than the others',
      `${m.plain(moves.prs_on_core_0, 'moves')}, against ${m.plain(moves.prs_on_other_cores, 'each')}`,
      m.holdsIf(moves.prs_on_core_0.high < moves.prs_on_other_cores.low),
    ],
  ];
}

export default [staticSchedule, scalability, timeAndThreads, queueSizes, ticketServers, slowCore];
