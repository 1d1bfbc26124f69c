// The claims of the lessons on gangs and on streams.
import { annotations, expectBetween, winners } from './lesson-figures.js';
import { mean, min, range } from 'd3-array';
import { expect } from 'vitest';
import { gangHistory, usageIn } from '../../web/src/trace/gang';
import { meanCrowd, streamCoresAt } from '../../web/src/trace/stream';

export const modelClaims = {
  gangs({ show, slide, answer }) {
    const oneGang = show('introduction');
    expectBetween(oneGang.results[0].utilization, 0.5, 0.7);
    expect(Object.values(annotations(oneGang)).flat().sort()).toEqual(range(6));
    expect(show('setup').results[0].spin_success).toBeLessThan(0.5);
    expect(show('explanation').results[0].working_sets).toBe(2);

    const {
      curves: [together, alone],
      sweep,
    } = show('reveal');
    expect(answer).toBe('Only with short think times');
    expect(together.map((share, at) => share > alone[at])).toEqual([
      true,
      true,
      true,
      true,
      false,
      false,
      false,
    ]);
    for (const [one, other] of sweep) expect(one.work_s).toBe(other.work_s);
    // While the think time grows 64 times over, so does the spinning, but not the cost of a block.
    const growth = (run, key) => sweep.at(-1)[run][key] / sweep[0][run][key];
    expect(growth(0, 'switching_s') / growth(0, 'switches')).toBeCloseTo(1, 0);
    expect(growth(1, 'busy_waiting_s')).toBeGreaterThan(50);

    const figures = slide('Threshold θ');
    expect(winners(figures)).toEqual([4, 8, 16]);
    expect([2, 8, 64].map((theta) => figures.get(theta).results[0].working_sets)).toEqual([
      4, 2, 0,
    ]);
    const [run] = figures.get(8).traces;
    const rates = [...usageIn(run, gangHistory(run).rounds[5]).values()].map((usage) =>
      mean(usage.rates.values()),
    );
    const expected = [20 / 8, 20 / 8, 20 / 0.5, 20 / 0.5];
    expect(rates.sort((a, b) => a - b).map((rate, at) => Math.round(rate / expected[at]))).toEqual([
      1, 1, 1, 1,
    ]);
  },

  pipelines({ show, slide, answer, traceOf, isOwnSeed }) {
    const [oneCore, tickets] = show('introduction').figures;
    expect(oneCore.results[0].stall_s).toBe(0);
    expect(tickets.results[0].stall_share).toBeGreaterThan(0.1);

    const {
      traces: [herd],
      scenario,
    } = show('reveal');
    const dice = show('explanation');
    const [results, spread] = [dice.results, dice.traces[1]];
    const { moves } = results[1];
    const counted = Object.values(annotations(dice, Infinity)).map((note) =>
      parseInt(note.replace(',', '')),
    );
    expect(counted).toEqual([moves.empty, moves.full, moves.pss_backward, moves.pss_forward]);
    const coresOver = (run) =>
      range(0.005, 1, 0.01).map((share) =>
        streamCoresAt(run, run.events.countUntil(share * run.end)),
      );
    const shareAt = (name) => mean(coresOver(herd).flat(), ({ kernel }) => kernel?.name === name);
    expect(answer).toBe('Nearly all at one kernel, which keeps changing');
    const crowd = (changed) => meanCrowd(traceOf({ ...scenario, ...changed }).runs[0]);
    expect(meanCrowd(herd)).toBeGreaterThan(10 / 12);
    if (isOwnSeed) expect(mean(range(1, 9), (seed) => crowd({ seed }))).toBeGreaterThan(0.85);
    expectBetween(shareAt('coefficients'), 0.57, 0.68);
    expect(meanCrowd(spread)).toBeLessThan(0.7);
    expect(results[0].application_share).toBeGreaterThan(0.9);
    expect(results[1].makespan_s / results[0].makespan_s).toBeCloseTo(1, 1);

    const figures = slide('Wait limit C');
    // A limit of 1,000 is on the edge, and wins with some seeds only.
    expect(winners(figures).filter((limit) => limit !== 1000)).toEqual([10, 100]);
    for (const limit of [10, 100]) {
      const { results: shown, sweep } = figures.get(limit);
      const meanOf = (name, key) =>
        mean(sweep, (runs) => runs.find(({ scheduler }) => scheduler === name)[key]);
      const [slow, ...fast] = shown[0].prs_by_core;
      expect(slow).toBe(0);
      expect(min(fast)).toBeGreaterThan(5);
      const stalls = meanOf(`C ${limit}`, 'stall_share') / meanOf('qes-pss', 'stall_share');
      expectBetween(stalls, 0.5, 0.9);
      expect(meanOf('static', 'makespan_s')).toBeGreaterThan(3 * meanOf('qes-pss', 'makespan_s'));
    }

    // A herd does not always form.
    expect(crowd({ schedulers: ['qes'], jobs: figures.get(10).scenario.jobs })).toBeLessThan(0.7);
  },
};
