import { pairs } from 'd3-array';
import { describe, expect, test } from 'vitest';
import * as trace from '../../web/src/trace';
import { cursorAfter, cursorAt, decodeTrace, Kind, read } from '../../web/src/trace';
import { slicesOf } from '../../web/src/trace/stacks';
import { taskGraphOf } from '../../web/src/trace/task-graph';
import { coreColor, jobColor } from '../../web/src/views/colors';
import { narrate } from '../../web/src/views/explanation/narrate';
import { plainText } from '../../web/src/views/explanation/phrase';
import { drawGraph } from '../../web/src/views/graph/graph';
import { drawMachine } from '../../web/src/views/machine/machine';
import { centerOf, contains, inset, textWidth } from '../../web/src/views/picture/drawing';
import { drawTimeline } from '../../web/src/views/timeline/timeline';
import { eventsOfKind, idealMachine, LOOP_OF_TEN, MIXED, sceneOf, traceOf } from './traces.js';

const fib = (n, more) => ({ workload: 'fib', n, cutoff: 18, ...more });
const traced = (cores, jobs, scheduler = 'ws-equi', level = 'frames') =>
  traceOf({ machine: idealMachine(cores), quantum: '1s', jobs, schedulers: [scheduler] }, level);
const runOf = (...settings) => traced(...settings).runs[0];
const twoJobs = (n) => [fib(n), fib(n - 2, { arrival: '100us' })];

const shapesOf = (drawing) => [...drawing.backdrop, ...drawing.shapes];
const textsOf = (drawing) => shapesOf(drawing).flatMap((shape) => shape.text ?? []);
const marked = (drawing, mark) => shapesOf(drawing).filter(({ style }) => style.mark === mark);
const middleOf = (run, kind) => eventsOfKind(run, kind).at(eventsOfKind(run, kind).length >> 1);
const sentenceAt = (run, cursor) => plainText(narrate(run, cursor).headline);
const LARGE = { width: 900, height: 460 };

const alone = runOf(4, [fib(26)]);
const shared = runOf(4, twoJobs(27));

function labelsOf(drawing) {
  return drawing.shapes
    .filter(({ type }) => type === 'text')
    .map(({ x, y, text, style: { size = 11, anchor, bold } }) => {
      const width = textWidth(text, size) * (bold ? 1.05 : 1);
      const left = x - width * ({ middle: 0.5, end: 1 }[anchor] ?? 0);
      return { text, size, x: left, y: y - size / 2, width, height: size };
    });
}

const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.5 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.5;

/** A curve lies within the hull of its points, and these are upright or level in turn. */
function legsOf({ d }) {
  const points = d.match(/-?[\d.]+,-?[\d.]+/g).map((pair) => pair.split(',').map(Number));
  return pairs(points, ([x, y], [toX, toY]) => ({
    x: Math.min(x, toX) - 0.5,
    y: Math.min(y, toY) - 0.5,
    width: Math.abs(toX - x) + 1,
    height: Math.abs(toY - y) + 1,
  }));
}

function faultsOf(drawing) {
  const labels = labelsOf(drawing);
  const whole = { x: -0.5, y: -0.5, width: drawing.width + 1, height: drawing.height + 1 };
  const holds = (box, { x, y, width, height }) =>
    contains(box, { x, y }) && contains(box, { x: x + width, y: y + height });
  const faults = labels.flatMap((label, at) => [
    ...(holds(whole, label) ? [] : [`${label.text} is cut off`]),
    ...(label.size < 8 ? [`${label.text} is too small`] : []),
    ...(/…$|sts_|coarse_|^\w\(|^\d{4}/.test(label.text) ? [`${label.text} is cryptic`] : []),
    ...labels
      .slice(0, at)
      .flatMap((other) => (overlap(label, other) ? `${label.text} overlaps ${other.text}` : [])),
  ]);
  for (const { box, style } of drawing.shapes.filter(({ type }) => type === 'rect')) {
    const inside = labels.filter((label) => contains(box, centerOf(label)));
    if (style.mark === 'frame' && inside.length === 0) faults.push('a card is blank');
    if (['frame', 'working', 'stealing', 'sleeping'].includes(style.mark))
      faults.push(...inside.flatMap((label) => (holds(box, label) ? [] : `${label.text} spills`)));
  }
  return faults;
}

describe.each([2, 4, 8, 16, 32, 64, 128])('a machine of %i cores', (cores) => {
  const size = 24 + Math.log2(cores);
  const runs = [
    runOf(cores, [fib(size)]),
    runOf(cores, twoJobs(size + 1)),
    runOf(cores, twoJobs(size), 'greedy'),
    runOf(cores, twoJobs(size), { use: 'ws', time_slice: '50us' }, 'schedule'),
    runOf(cores, [{ workload: 'heat', steps: 2 }], 'ws-equi', 'schedule'),
  ];
  // The second job arrives while the first has work on every core.
  const interrupted = runOf(cores, [fib(size + 2), fib(size, { arrival: '50us' })]);
  const ROOMS = [[1400, 650], [880, 400], [620, 220], [400, 170], [300, 600], [340], [700]];

  test.each(ROOMS.map(([width, height]) => ({ width, height })))(
    'fills $width by $height, with every label whole and clear',
    (room) => {
      for (const run of runs) {
        const orphaning = eventsOfKind(run, Kind.Orphan).at(-1) ?? 0;
        for (const time of [run.events.time(orphaning), 0.3 * run.end, 0.8 * run.end]) {
          const drawing = drawMachine(sceneOf(run, cursorAt(run, time), room));
          expect(faultsOf(drawing)).toEqual([]);
          expect(drawing.height).toBe(room.height ?? drawing.height);
          const cells = drawing.regions.filter(({ target }) => target.kind === 'core');
          const shown = new Set(cells.map(({ target }) => target.core)).size;
          if (shown < cores)
            expect(textsOf(drawing)).toContain(`cores ${shown} to ${cores - 1} never wake`);
          const boxes = [
            ...cells,
            ...['bay', 'queue', 'syncs'].flatMap((mark) =>
              marked(drawing, mark).map(({ box }) => box),
            ),
          ];
          const area = boxes.reduce((sum, { width, height }) => sum + width * height, 0);
          expect(area / (drawing.width * drawing.height)).toBeGreaterThan(0.45);
          for (const { box } of [...marked(drawing, 'bay'), ...marked(drawing, 'syncs')])
            expect(cells.filter(({ y }) => y > box.y + box.height)).toEqual([]);
        }
      }
    },
  );

  test.each(ROOMS.map(([width, height]) => ({ width, height })))(
    'in $width by $height, no deque’s arrow touches the words of the bay',
    (room) => {
      const run = interrupted;
      const moves = [Kind.Orphan, Kind.Mug].flatMap((kind) => eventsOfKind(run, kind).slice(-8));
      expect(moves.length).toBeGreaterThan(0);
      for (const event of moves) {
        const drawing = drawMachine(sceneOf(run, cursorAfter(run, event), room));
        const words = labelsOf(drawing).filter(({ text }) => /^waiting|mugged$| more$/.test(text));
        const legs = [...marked(drawing, 'orphan'), ...marked(drawing, 'mug')].flatMap(legsOf);
        expect(words.length).toBeGreaterThan(0);
        expect(words.filter((word) => legs.some((leg) => overlap(word, leg)))).toEqual([]);
      }
    },
  );
});

test.each([
  [12, 400, 300],
  [32, 1300, 300],
  [64, 900, 400],
])(
  'among the rows of %i cores, no arrow of a steal or mug crosses a core',
  (cores, width, height) => {
    const run = runOf(cores, twoJobs(25 + Math.floor(Math.log2(cores))));
    const moves = [Kind.Steal, Kind.Mug].flatMap((kind) => eventsOfKind(run, kind).slice(0, 40));
    let arrows = 0;
    for (const event of moves) {
      const drawing = drawMachine(sceneOf(run, cursorAfter(run, event), { width, height }));
      const boxes = marked(drawing, 'working').map(({ box }) => inset(box, 1));
      for (const arrow of [...marked(drawing, 'steal'), ...marked(drawing, 'mug')]) {
        for (const leg of legsOf(arrow)) {
          expect(
            boxes.filter((box) => overlap(box, leg)),
            arrow.d,
          ).toEqual([]);
        }
        arrows++;
      }
    }
    expect(arrows).toBeGreaterThan(20);
  },
);

test('stepping back gives the same pictures and sentence as stepping forward', () => {
  const { bytes } = traced(4, twoJobs(26));
  const shown = (run, step) => {
    const scene = sceneOf(run, cursorAfter(run, step), LARGE);
    const pictures = [drawMachine, drawTimeline].map((draw) => shapesOf(draw(scene)));
    return JSON.stringify([pictures, narrate(run, scene.cursor)]);
  };
  const [[ahead], [back]] = [decodeTrace(bytes).runs, decodeTrace(bytes).runs];
  const steps = [...ahead.steps.between(0, ahead.events.length)];
  const forward = steps.map((step) => shown(ahead, step));
  const backward = steps.toReversed().map((step) => shown(back, step));
  expect(backward.reverse()).toEqual(forward);
  expect(new Set(forward).size).toBeGreaterThan(200);
});

describe('a frame in a deque', () => {
  test('is the rest of its function, in the picture and in every sentence', () => {
    for (const event of [Kind.Steal, Kind.Push, Kind.Pop].flatMap((kind) =>
      eventsOfKind(alone, kind),
    )) {
      const cursor = cursorAfter(alone, event);
      const rest = `rest of ${trace.frameLabel(alone, event)}`;
      expect(sentenceAt(alone, cursor)).toContain(`the ${rest}`);
      if (alone.events.kind(event) !== Kind.Pop)
        expect(textsOf(drawMachine(sceneOf(alone, cursor, LARGE)))).toContain(rest);
    }
  });

  test('has the work of the call that it has yet to make', () => {
    // The rest of fib(n) calls fib(n - 2), whose work the engine reports for a run of its own.
    const { byEvent } = trace.workLeftIn(alone);
    for (const n of [20, 23, 26]) {
      const [{ jobs }] = traced(1, [fib(n - 2)]).results;
      const events = [Kind.Push, Kind.Steal, Kind.Pop]
        .flatMap((kind) => eventsOfKind(alone, kind))
        .filter((event) => trace.frameLabel(alone, event) === `fib(${n})`);
      expect(events.length).toBeGreaterThan(1);
      for (const event of events) expect(byEvent[event] / 1e9 / jobs[0].work_s).toBeCloseTo(1, 5);
    }
  });

  test('is wider the more work it has left, if the trace tells', () => {
    const widths = (run) => {
      const cursor = cursorAt(run, run.end / 1000);
      const { regions } = drawMachine(sceneOf(run, cursor, LARGE));
      return regions.filter(({ label }) => label.includes('ready')).map(({ width }) => width);
    };
    const known = widths(runOf(1, [fib(26)]));
    expect(known.length).toBeGreaterThan(3);
    expect(known).toEqual([...new Set(known)].sort((a, b) => a - b));
    expect(trace.workLeftIn(runOf(4, [fib(26)], 'ws-equi', 'schedule'))).toBeUndefined();
  });
});

test('a whole deque leaves one core, waits in one place, and arrives at another', () => {
  const frames = (drawing, where) =>
    drawing.regions
      .filter(({ target, label }) => target.kind === 'frame' && label.includes(where))
      .map(({ target }) => target.frame);
  const at = (event, progress) =>
    drawMachine(sceneOf(shared, cursorAfter(shared, event, progress), LARGE));
  const boxOf = (drawing, where) =>
    drawing.regions.find(({ target, label }) => target.kind === 'job' && label.includes(where));
  const [mug] = eventsOfKind(shared, Kind.Mug);
  const orphaning = trace.orphaningOf(shared, mug);
  const [from, to] = [orphaning, mug].map((event) => shared.events.core(event));
  expect(from).not.toBe(to);

  const leaving = frames(at(orphaning, 0.5), 'being left behind');
  expect(leaving.length).toBeGreaterThan(1);
  expect(frames(at(orphaning, 1), 'waiting to be mugged')).toEqual(expect.arrayContaining(leaving));
  expect(frames(at(mug, 0.5), 'being mugged')).toEqual(leaving);
  expect(frames(at(mug, 0.5), `core ${to}’s deque`)).toEqual([]);
  expect(frames(at(mug, 1), `core ${to}’s deque`)).toEqual(leaving.slice(0, -1));

  const coreX = (core) => at(mug, 1).regions.find(({ target }) => target.core === core).x;
  expect(boxOf(at(orphaning, 0), 'being left').x).toBeCloseTo(coreX(from));
  expect(boxOf(at(orphaning, 0.9999), 'being left').x).toBeCloseTo(
    boxOf(at(mug, 0), 'being mugged').x,
  );
  expect(boxOf(at(mug, 0.9999), 'being mugged').x).toBeCloseTo(coreX(to));
});

test('shelves and keys appear only in runs that use them', () => {
  const drawn = (run, room = LARGE) => drawMachine(sceneOf(run, cursorAt(run, 0), room));
  const shelves = (run) =>
    drawn(run)
      .marks()
      .filter((mark) => ['bay', 'syncs', 'queue'].includes(mark));
  expect(shelves(runOf(1, [fib(22)]))).toEqual([]);
  expect(shelves(alone)).toEqual(['syncs']);
  expect(shelves(shared)).toEqual(['bay', 'syncs']);
  expect(shelves(runOf(4, [fib(22)], 'greedy'))).toContain('queue');
  const keys = (run) =>
    textsOf(drawn(run, { width: 620, height: 220 }))
      .filter((text) => /^\d+ \w+ing$/.test(text))
      .join();
  expect(keys(shared)).toBe('');
  expect(keys(runOf(64, [fib(30)]))).toMatch(/^\d+ working,\d+ stealing,\d+ sleeping$/);
  expect(keys(runOf(64, twoJobs(31)))).toContain('mugging');
});

test('cores that never wake in any compared run give their room to the others', () => {
  const runs = traceOf(LOOP_OF_TEN, 'frames').runs.slice(0, 2);
  const scene = sceneOf(runs[1], cursorAt(runs[1], 85e6), { runs, width: 620, height: 220 });
  const drawing = drawMachine(scene);
  expect(textsOf(drawing)).toEqual(
    expect.arrayContaining(['cores 16 to 31 never wake', 'task(10)']),
  );
  expect(drawing.description).toContain('22 sleeping');
  expect(faultsOf(drawing)).toEqual([]);
  expect(textsOf(drawMachine({ ...scene, hideFuture: true })).join()).not.toContain('never');
});

test('with one job a colour means a core in every view, and with several a job', () => {
  const fills = (run, draw, mark) => {
    const drawing = draw(sceneOf(run, cursorAt(run, run.end / 2), LARGE));
    return [...new Set(marked(drawing, mark).map(({ style }) => style.fill))];
  };
  const cores = [0, 1, 2, 3].map(coreColor);
  expect(fills(alone, drawMachine, 'working')).toEqual(cores);
  expect(fills(alone, drawTimeline, 'slice')).toEqual(cores);
  expect(fills(alone, drawGraph, 'strand').sort()).toEqual(cores);
  expect(fills(shared, drawTimeline, 'slice')).toEqual([jobColor(0), jobColor(1)]);
  expect(fills(shared, drawGraph, 'strand')).toEqual([jobColor(0)]);
});

describe('the sentence', () => {
  test('tells a steal as it happens, and as past once it has', () => {
    const steal = middleOf(alone, Kind.Steal);
    const [thief, victim] = [alone.events.core(steal), read.steal.victim(alone.events, steal)];
    const rest = `the rest of ${trace.frameLabel(alone, steal)} from the top of core ${victim}’s deque.`;
    const cursor = cursorAfter(alone, steal);
    expect(sentenceAt(alone, cursor)).toBe(`Core ${thief} steals ${rest}`);
    expect(sentenceAt(alone, { ...cursor, from: cursor.index })).toBe(
      `Core ${thief} stole ${rest}`,
    );
  });

  test('tells a decision, and the steps that follow from it one by one', () => {
    const [run] = traceOf(LOOP_OF_TEN).runs;
    expect(sentenceAt(run, cursorAt(run, 85e6))).toMatch(/^Quantum 9\./);
    expect(sentenceAt(run, cursorAfter(run, middleOf(run, Kind.Mug)))).toMatch(
      /^Core \d+ mugs a waiting deque/,
    );
    expect(sentenceAt(shared, cursorAt(shared, 101e3))).toContain('B arrives');
  });
});

describe('other ways to steal', () => {
  const costs = { base: 'ideal', steal: '5us' };
  const under = (scheduler) => {
    const scenario = { machine: { cores: 4, costs }, jobs: [fib(26)], schedulers: [scheduler] };
    return traceOf(scenario, 'frames').runs[0];
  };
  const told = (run, kind) =>
    eventsOfKind(run, kind).map((event) => sentenceAt(run, cursorAfter(run, event)));
  const textsAt = (run, event) =>
    textsOf(drawMachine(sceneOf(run, cursorAfter(run, event), LARGE)));

  test('a child that is offered is a whole task, and not the rest of one', () => {
    const run = under({ use: 'ws-equi', offer: 'child' });
    for (const sentence of [...told(run, Kind.Steal), ...told(run, Kind.Push)])
      expect(sentence).toMatch(/the child task fib\(\d+\)/);
    expect(textsAt(run, middleOf(run, Kind.Push)).join()).not.toContain('rest of');
    const [push] = eventsOfKind(run, Kind.Push);
    const [{ jobs }] = traced(1, [fib(25)]).results;
    expect(trace.workLeftIn(run).byEvent[push] / 1e9 / jobs[0].work_s).toBeCloseTo(1, 5);
  });

  test('the newest frame leaves from the bottom', () => {
    expect(told(under({ use: 'ws-equi', take: 'newest' }), Kind.Steal)[0]).toContain(
      'from the bottom of',
    );
  });

  test('a steal of half counts what leaves the victim', () => {
    const run = under({ use: 'ws-equi', take: 'half' });
    const [haul] = eventsOfKind(run, Kind.Haul);
    const steal = eventsOfKind(run, Kind.Steal).find((event) => event > haul);
    const lengthAt = (index) =>
      trace.dequeLength(
        trace.dequeOfCore(trace.machineAt(run, index), read.steal.victim(run.events, steal)),
      );
    const taken = lengthAt(haul) - lengthAt(steal + 1);
    expect(sentenceAt(run, cursorAfter(run, steal))).toContain(`steals ${taken} frames at once`);
  });

  test.each(['central-queue', 'static'])('under %s nothing has a deque, or steals', (name) => {
    const run = under(name);
    for (const step of run.steps.between(0, run.events.length).filter((_, at) => at % 7 === 0)) {
      const { headline, detail } = narrate(run, cursorAfter(run, step));
      const words = [plainText(headline), ...textsAt(run, step)].join();
      expect(words + (detail?.match(/its deque/) ?? '')).not.toMatch(/deque|steal/);
    }
  });
});

test('a program’s frame says where it resumes, and its core which call it is in', () => {
  const source = `#include <cilk/cilk.h>
    int spin(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += i; return sum; }
    void walk(int lo, int hi) {
      if (hi - lo < 2) { spin(50); return; }
      cilk_spawn walk(lo, (lo + hi) / 2);
      walk((lo + hi) / 2, hi);
    }
    int main(void) { walk(0, 8); }`;
  const run = runOf(1, [{ workload: 'cilk', source }], 'ws-equi', 'lines');
  const line = run.lines
    .between(0, run.events.length)
    .find((event) => read.line.line(run.events, event) === 2);
  const cursor = cursorAfter(run, line);
  expect(textsOf(drawMachine(sceneOf(run, cursor, LARGE)))).toEqual(
    expect.arrayContaining(['rest of walk(0, 8)', 'rest of walk(0, 2)', 'from line 6', 'spin(50)']),
  );
  expect(sentenceAt(run, cursor)).toBe('Core 0 runs line 2, in spin(50).');
});

describe('the timeline', () => {
  test.each(traceOf(MIXED, 'frames').runs.map((run) => [run.info.scheduler.name, run]))(
    'nests each core’s frames as the machine has them, under %s',
    (_, run) => {
      let checked = 0;
      for (let share = 0.05; share < 1; share += 0.05) {
        const { index } = cursorAt(run, share * run.end);
        const machine = trace.machineAt(run, index);
        machine.cores.forEach(({ state, job }, core) => {
          const deque = trace.dequeOfCore(machine, core);
          if (state !== trace.WorkerState.Working || deque?.running === undefined) return;
          const ids = slicesOf(run, core)
            .flatMap((row) => row.filter(({ from, until }) => from < index && index <= until))
            .map(({ frame }) => trace.frameId(run, frame));
          const frames = ids.map((id) => taskGraphOf(run, job).byId.get(id));
          expect(frames.slice(1).every((frame, at) => frame.parent === frames[at])).toBe(true);
          const held = [...deque.top, ...deque.bottom, deque.running].map((frame) =>
            trace.frameId(run, frame),
          );
          const kept = ids.filter((id) => held.includes(id));
          expect(kept).toEqual(ids.length < 10 ? held : held.slice(0, kept.length));
          checked++;
        });
      }
      expect(checked).toBeGreaterThan(30);
    },
  );

  test('names them', () => {
    const texts = textsOf(drawTimeline(sceneOf(alone, cursorAt(alone, 0))));
    expect(texts).toEqual(expect.arrayContaining(['fib(25)', 'fib(24)', 'fib(23)']));
    expect(texts).not.toContain('A');
  });
});

test('the task graph rings two flagged strands, however deep they lie', () => {
  const run = runOf(4, [fib(32)]);
  const { frames } = taskGraphOf(run, 0);
  const scene = sceneOf(run, cursorAt(run, run.end), { height: 230 });
  const twig = frames.findLast(({ children }) => children.length);
  const near = drawGraph(scene, new Set(twig.children.map(({ strands }) => strands[0])));
  expect(marked(near, 'flagged').map(({ box }) => box.width)).toEqual([17, 17]);
  const leaves = frames.filter(({ children }) => !children.length);
  const far = drawGraph(
    scene,
    new Set([leaves[0], leaves.at(-1)].map(({ strands }) => strands[0])),
  );
  expect(marked(far, 'flagged').length).toBe(2);
  expect(drawGraph(scene).marks()).not.toContain('flagged');
});
