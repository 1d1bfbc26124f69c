// Draws a lesson's figures with no browser: their own scenarios, captions and goals, on the native
// program. Import this before anything from the lessons.
import { createElement, isValidElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, vi } from 'vitest';
import { findLesson } from '../../web/src/lessons/registry';

const stage = await vi.hoisted(async () => {
  const { traceOf } = await import('./traces.js');
  const { runsOf } = await import('../cli/runs.js');
  vi.stubGlobal('navigator', { hardwareConcurrency: 4 });
  vi.stubGlobal('crossOriginIsolated', true);
  const once = (kind, run) => {
    return (given) => {
      // A figure that takes the mean over seeds of its own gets others each time.
      const seed = given.seed ? given.seed + 100 * (stage.seed - 1) : stage.seed;
      const scenario = { ...given, seed };
      const key = kind + JSON.stringify(scenario);
      const { known } = stage;
      if (!known.has(key)) known.set(key, run(scenario));
      return known.get(key);
    };
  };
  const record = (shown) => {
    stage.figures.push({ ...stage.figure, ...shown });
    stage.figure = {};
  };
  return {
    record,
    traceOf: once('trace', (scenario) => traceOf(scenario, stage.level)),
    runsOf: once('runs', runsOf),
  };
});

vi.mock('../../web/src/lessons/frame/choices', () => ({
  useChoice: (name, initial) => [stage.choices[name] ?? initial],
}));
vi.mock('../../web/src/lessons/useStored', () => ({
  useStored: (key, initial) => [stage.choices[key] ?? initial],
}));
vi.mock('../../web/src/lessons/frame/useSweep', () => ({
  useSweep(scenarios) {
    const results = scenarios.map(stage.runsOf);
    stage.figure.sweep = results;
    return { results };
  },
}));
vi.mock('../../web/src/lessons/outlines/Outline', async (original) => ({
  ...(await original()),
  Listing: () => null,
}));
vi.mock('../../web/src/lessons/frame/Curves', () => ({
  Curves({ sweep, code, draw }) {
    const { curves, finding } = draw(sweep.results);
    stage.record({ curves: curves.map(({ values }) => values), code });
    return finding;
  },
}));
vi.mock('../../web/src/lessons/frame/Experiment', async (original) => {
  const { useKnob, ...rest } = await original();
  return {
    ...rest,
    useKnob(label, values, ...more) {
      stage.figure.positions = values;
      return useKnob(label, values, ...more);
    },
    Experiment({ scenario, finding, reached, startAt, beside }) {
      const { results, runs } = stage.traceOf(scenario);
      const isReached = reached?.(results, runs);
      const { outline, program } = beside().props;
      const start = typeof startAt === 'function' ? startAt(runs[0]) : (startAt ?? Infinity);
      const code = outline ?? program;
      stage.record({ scenario, start, results, traces: runs, isReached, code });
      return finding?.(results, runs);
    },
  };
});

/** A lesson's own seed, which is the one that students see, comes first. */
export const SEEDS = [1, 2, 3, 4];

/**
 * A lesson whose figures all run with `seed`. `show(part, choices)` draws a part as a student has
 * set it, and gives its last figure, with all of them in `figures`. `slide(label, part)` does so at
 * each position of a slider. `level` is that of the traces.
 */
export async function openLesson(id, seed, level = 'schedule') {
  const lesson = (await findLesson(id).load()).default;
  // Runs are kept for one lesson only: a large process is slow to start each new one.
  const known = new Map();
  const show = (part, choices = {}) => {
    Object.assign(stage, { known, choices, seed, level, figure: {}, figures: [] });
    const element = isValidElement(lesson[part]) ? lesson[part] : createElement(lesson[part]);
    const markup = renderToStaticMarkup(element);
    const { figures } = stage;
    return { ...figures.at(-1), figures, markup, caption: markup.replace(/<.*?>/g, '') };
  };
  function slide(label, part = 'challenge') {
    const { positions } = show(part).figures.find((figure) => figure.positions);
    return new Map(positions.map((value) => [value, show(part, { [label]: value })]));
  }
  return {
    lesson,
    show,
    slide,
    answer: lesson.prediction.choices[lesson.prediction.right],
    isOwnSeed: seed === SEEDS[0],
    /** Of a scenario that the lesson speaks of, and does not show. */
    runsOf: stage.runsOf,
    traceOf: stage.traceOf,
  };
}

export async function openTour(seed) {
  Object.assign(stage, { known: new Map(), seed, level: 'frames' });
  const { SCENARIO, stopsOf } = await import('../../web/src/lessons/tour/Tour');
  const { runs, results } = stage.traceOf(JSON.parse(SCENARIO));
  return { run: runs[0], stops: stopsOf(runs[0], results[0]) };
}

/** The positions of a slider that reach the goal. */
export const winners = (figures) => [...figures.keys()].filter((at) => figures.get(at).isReached);

export const milliseconds = (run) => Math.round(run.makespan_s * 1000);

export function expectBetween(values, low, high) {
  expect(Math.min(...[values].flat())).toBeGreaterThanOrEqual(low);
  expect(Math.max(...[values].flat())).toBeLessThanOrEqual(high);
}

/** What a figure's outline says at a time: by the words of each line, its note or its cores. */
export function annotations({ code, traces, start }, time = start) {
  const run = traces.at(-1);
  const said = code.annotate(run, run.events.countUntil(time), 0);
  return Object.fromEntries(
    said.map(({ on, note, badges }) => [on, note ?? badges.map(({ core }) => core)]),
  );
}
