// Where the time goes: the paper's three-part bars, one for each run that is being compared.
import { sum } from 'd3-array';
import type { Run } from '../../trace';
import { CORE_STATE_NAMES, CoreState, coreTimeAt, UNKNOWN_STATE } from '../../trace/gang';
import { drawLegend } from '../chart/legend';
import { INK, LINE, MUTED } from '../colors';
import { formatPercent, formatTime } from '../format';
import { Drawing, firstFitting, textWidth, truncated, type Box } from '../picture/drawing';
import type { Scene } from '../view';
import { stateKeys, stateStyle } from './marks';

const BAR = 18;
const ROW = 42;
const ORDER = [
  CoreState.Computing,
  CoreState.BusyWaiting,
  CoreState.Switching,
  CoreState.Idle,
  UNKNOWN_STATE,
];

/** Nanoseconds by core state; undefined until the run has measured a batch. */
function batchOf({ result }: Run): number[] | undefined {
  if (typeof result?.batch_time_s !== 'number') return undefined;
  const time = (key: string) => Number(result[key]) * 1e9;
  return [
    time('idle_s'),
    time('computing_s'),
    time('busy_waiting_s'),
    time('switching_s') - time('idle_s'),
  ];
}

function titleOf({ info: { scheduler } }: Run): string {
  return typeof scheduler.title === 'string' ? scheduler.title : scheduler.name;
}

function drawBar(
  drawing: Drawing,
  box: Box,
  parts: number[],
  describe: (part: number) => string,
): void {
  const whole = sum(parts);
  let { x } = box;
  for (const state of ORDER) {
    const part = parts[state] ?? 0;
    const piece = { ...box, x, width: whole && (box.width * part) / whole };
    drawing.rect(piece, stateStyle(state, INK));
    if (part > 0)
      drawing.region(piece, null, `${CORE_STATE_NAMES[state] ?? ''}: ${describe(part)}`);
    x += piece.width;
  }
  drawing.rect(box, { stroke: LINE });
}

export function drawTimeBars(scene: Scene): Drawing {
  const { run, runs, cursor, width } = scene;
  const drawing = new Drawing(width, 108 + runs.length * ROW);
  const soFar = coreTimeAt(run, cursor);
  const share = (part: number) => formatPercent(part / Math.max(1, sum(soFar)));
  drawing.description = `So far ${share(soFar[CoreState.Computing] ?? 0)} of the cores' time is computing`;
  drawing.text(0, 9, drawing.description);
  drawBar(drawing, { x: 0.5, y: 21, width: width - 1, height: BAR }, soFar, share);
  drawLegend(drawing, stateKeys(run, INK), 0, 54, width);

  drawing.text(
    0,
    88,
    firstFitting(
      ['The time for one batch, in the mean after warm-up', 'The time for one batch'],
      width,
    ),
  );
  const batches = runs.map((each) =>
    scene.hideFuture && cursor.time < each.end ? undefined : batchOf(each),
  );
  const longest = Math.max(1, ...batches.map((parts) => sum(parts ?? [])));
  runs.forEach((each, row) => {
    const y = 108 + row * ROW;
    const parts = batches[row];
    const success = parts && each.result?.spin_success;
    const spins =
      typeof success === 'number' ? `${formatPercent(success)} of busy waits succeed` : '';
    const title = truncated(titleOf(each), width - textWidth(spins) - 12);
    drawing.text(0, y, title, { bold: each === run, fill: each === run ? INK : MUTED });
    drawing.text(width, y, spins, { fill: MUTED, anchor: 'end' });
    if (!parts) {
      drawing.text(
        0,
        y + 9 + BAR / 2,
        each.result && !batchOf(each) ? 'stopped during warm-up' : 'known when the run ends',
        { fill: MUTED },
      );
      return;
    }
    const box = { x: 0.5, y: y + 9, width: ((width - 62) * sum(parts)) / longest, height: BAR };
    drawBar(drawing, box, parts, (part) => formatTime(part));
    drawing.text(box.width + 7, box.y + BAR / 2, formatTime(sum(parts)), {
      bold: true,
      mark: 'batch-time',
    });
    drawing.description += `. ${titleOf(each)} takes ${formatTime(sum(parts))} a batch`;
  });
  return drawing;
}
