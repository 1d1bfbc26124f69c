// Frames and deques.
import * as trace from '../../trace';
import type { Deque, FrameEvent, Run } from '../../trace';
import { INK, jobColor, LINE, MUTED, onJobColor, SUNKEN, SURFACE } from '../colors';
import { formatNumber } from '../format';
import { jobTitle } from '../jobs';
import {
  centerOf,
  firstFitting,
  inset,
  textWidth,
  truncated,
  type Box,
  type Drawing,
} from '../picture/drawing';
import { emphasis, isMarked, type Scene, type Target } from '../view';
import { slotBox, type Cell } from './layout';

export function frameTarget(run: Run, frame: FrameEvent): Target {
  return { kind: 'frame', run, job: run.events.job(frame), frame: trace.frameId(run, frame) };
}

/** As much of "fib(22)" as fits. */
export function fittedLabel(run: Run, frame: FrameEvent, width: number, size: number): string {
  const { task, argument } = trace.frameParts(run, frame);
  const noun = task.split('_').findLast(Boolean) ?? task;
  if (argument === undefined)
    return firstFitting([task], width, size) || truncated(noun, width, size);
  const forms = (digits: string) => [
    `${task}(${digits})`,
    `${noun}(${digits})`,
    `${noun} ${digits}`,
    `${noun.charAt(0)}(${digits})`,
    digits,
  ];
  // Chosen as for two digits, so that neighbours read alike.
  const wide = forms(String(argument).padStart(2, '0'));
  return forms(String(argument))[wide.findIndex((form) => textWidth(form, size) <= width)] ?? '';
}

export function drawRing(drawing: Drawing, box: Box, radius: number): void {
  drawing.rect(inset(box, -1.5), { stroke: INK, strokeWidth: 2, mark: 'marked' }, radius + 1.5);
}

/** `where` ends its tooltip; a frame in flight has none, and is drawn solid. */
export function drawFrame(
  drawing: Drawing,
  scene: Scene,
  box: Box,
  frame: FrameEvent,
  where?: string,
): void {
  const { run } = scene;
  const job = run.events.job(frame);
  const color = jobColor(job);
  const opacity = emphasis(scene, job);
  const size = box.height < 16 ? 9.5 : box.width < 50 ? 10.5 : 11;
  const { x, y } = centerOf(box);
  const style = where ? { tint: 0.16, stroke: color } : { stroke: SURFACE };
  drawing.rect(box, { ...style, fill: color, opacity, mark: 'frame' }, 4);
  const fill = where ? INK : onJobColor(job);
  drawing.text(x, y, fittedLabel(run, frame, box.width - 1, size), {
    fill,
    size,
    opacity,
    anchor: 'middle',
  });
  if (!where) return;
  const target = frameTarget(run, frame);
  if (isMarked(scene, target)) drawRing(drawing, box, 4);
  drawing.region(box, target, `${trace.frameLabel(run, frame)} of ${jobTitle(run, job)}, ${where}`);
}

/** From the bottom up: a frame, or a count of frames that are unknown or have no room. */
export function visibleFrames(
  deque: Deque,
  slots: number,
): ({ frame: FrameEvent } | { count: number })[] {
  const length = trace.dequeLength(deque);
  const fits = length <= slots && deque.hidden === 0;
  const topKnown = deque.hidden ? deque.top.length : length;
  const bottomKnown = deque.hidden ? deque.bottom.length : length;
  const top = fits ? length : Math.min(topKnown, Math.floor(slots / 2));
  const bottom = fits ? 0 : Math.min(bottomKnown, slots - 1 - top);
  const items = [];
  for (let position = length - 1; position >= 0; position--) {
    const frame = trace.frameAt(deque, position);
    if (frame !== undefined && (position < top || position >= length - bottom)) {
      items.push({ frame });
    } else {
      items.push({ count: length - top - bottom });
      position = top;
    }
  }
  return items;
}

/** A depth bar grows with the logarithm, so that both 2 and 1000 frames can be read. */
function barHeight(well: Box, length: number): number {
  return length && well.height * Math.min(1, 0.15 + (0.85 * Math.log2(length)) / 8);
}

/** Where the next frame to be stolen lies, or would lie. */
export function topOfDeque(cell: Cell, deque: Deque | undefined): { x: number; y: number } {
  const { well, slots } = cell;
  const x = well.x + well.width / 2;
  if (!slots)
    return { x, y: well.y + well.height - barHeight(well, deque ? trace.dequeLength(deque) : 0) };
  const used = deque ? visibleFrames(deque, slots).length : 0;
  return { x, y: centerOf(slotBox(cell, Math.min(used, slots - 1))).y };
}

export function drawWell(
  drawing: Drawing,
  scene: Scene,
  cell: Cell,
  deque: Deque | undefined,
  core: number,
) {
  const { well, slots } = cell;
  if (!slots) {
    const height = deque ? barHeight(well, trace.dequeLength(deque)) : 0;
    if (!deque || !height) return;
    const margin = well.width / 5;
    const bar = {
      x: well.x + margin,
      y: well.y + well.height - height,
      width: well.width - 2 * margin,
      height,
    };
    drawing.rect(bar, {
      fill: jobColor(deque.job),
      tint: 0.45 * emphasis(scene, deque.job),
      mark: 'depth',
    });
    return;
  }
  drawing.rect(
    well,
    { fill: SUNKEN, tint: deque ? 0.7 : 0.3, stroke: LINE, opacity: deque ? 1 : 0.6 },
    6,
  );
  if (!deque || !well.height) return;
  const items = visibleFrames(deque, slots);
  items.forEach((item, slot) => {
    const box = slotBox(cell, slot);
    if ('frame' in item) {
      const end =
        slot === items.length - 1 ? 'at the top of' : slot === 0 ? 'at the bottom of' : 'in';
      drawFrame(drawing, scene, box, item.frame, `ready ${end} core ${core}’s deque`);
    } else {
      const count = formatNumber(item.count);
      const label = firstFitting([`${count} more`, `+${count}`], box.width, 9.5) || '…';
      const { x, y } = centerOf(box);
      drawing.text(x, y, label, { fill: MUTED, size: 9.5, anchor: 'middle', mark: 'more' });
    }
  });
}
