import * as m from './measure.mjs';

const [AT_STEAL, AT_FRAME] = ['At a steal', 'At a frame'];

function flowTime() {
  const { at, values } = m.sweep('amcilk-fig-7');
  return values('workload').flatMap((workload) =>
    values('scale').map((scale) => {
      const saved = (load) => m.saving(at(AT_FRAME, { workload, scale, load }).mean_response_s);
      const verdicts = new Set(values('load').map((load) => m.judgeGain(saved(load), 0.6)));
      return [
        'Fig. 7',
        `Preempting at frames cuts mean flow time by 60% or more: ${workload}, sizes × ${scale}`,
        m.list(values('load'), (load) => `load ${load}: ${m.percent(saved(load))}`),
        verdicts.size === 1 ? [...verdicts][0] : 'At some loads, in direction',
      ];
    }),
  );
}

function capacity() {
  const { at, values } = m.sweep('amcilk-fig-8');
  const { count } = m.readScenario('amcilk-fig-8').jobs[0].arrivals;
  const makespan = (scheduler) => at(scheduler, { rate: Math.max(...values('rate')) }).makespan_s;
  const served = (scheduler) => m.ratio(m.spread([count]), makespan(scheduler));
  const gain = m.scaled(makespan(AT_FRAME).difference, -1 / makespan(AT_FRAME).mean);
  return [
    [
      'Fig. 8',
      'It serves 230 requests a second against 160, 43.8% more',
      `Overloaded, ${m.plain(served(AT_FRAME), 'a second')} against ${m.plain(served(AT_STEAL), 'a second')}: ${m.percent(gain)}`,
      m.judgeGain(gain, 0.438),
    ],
  ];
}

function deadlines() {
  const { rows, values } = m.sweep('amcilk-fig-9', '--per-job');
  const periods = values('period_s');
  const missed = (scheduler, period) =>
    m.spread(rows(scheduler, { period_s: period }).map((row) => row.job_rows[0].miss_rate));
  const ours = (scheduler) =>
    m.list(
      periods,
      (period) => `${Math.round(period * 1000)} ms: ${m.percent(missed(scheduler, period))}`,
    );
  const late = (period) => missed('Between releases', period);
  return [
    [
      'Fig. 9',
      'When cores move at once, task 1 misses no deadline',
      ours(AT_FRAME),
      m.holdsFor(periods, (period) => missed(AT_FRAME, period).high === 0),
    ],
    [
      'Fig. 9',
      'When they move between releases, it misses more as its period shortens',
      ours('Between releases'),
      m.holdsIf(late(periods[0]).low > late(periods.at(-1)).high),
    ],
  ];
}

function oppositePhases() {
  const { at } = m.sweep('amcilk-fig-10');
  const pair = (scheduler) => at(scheduler, { jobs: 'pair' }).mean_response_s;
  const slowdown = (claim, scheduler, published) => {
    const ours = m.ratio(pair(scheduler), at('ws-equi', { jobs: 'alone' }).mean_response_s);
    const isClose = Math.abs(ours.mean / published - 1) < 0.1;
    return [
      'Fig. 10',
      claim,
      m.times(ours),
      ours.low > 1 && !isClose ? 'In direction only' : m.holdsIf(isClose),
    ];
  };
  const saved = m.saving(pair('a-steal'));
  return [
    slowdown('With no partition, each job takes 2.4× its time alone', 'ws', 2.4),
    slowdown('With equal halves, 1.41×', 'ws-equi', 1.41),
    [
      'Fig. 10',
      'A-Steal is 20% quicker than equal halves',
      m.percent(saved),
      m.judgeGain(saved, 0.2),
    ],
  ];
}

export default [flowTime, capacity, deadlines, oppositePhases];
