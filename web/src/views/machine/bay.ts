// Deques that are on no core. Each stands as it did over its core, on the frame that was paused.
import * as trace from '../../trace';
import { Kind, type Deque, type EventIndex, type Machine, type Run } from '../../trace';
import { colorsByCore, INK, jobLetter, LINE_STRONG, MUTED, SURFACE } from '../colors';
import { workerColor, type Color } from '../colors';
import { counted, formatNumber } from '../format';
import { frameTarget, functionOf, runningTitle } from '../frame-names';
import { jobTitle } from '../jobs';
import { centerOf, inset, wrapped, type Box, type Drawing } from '../picture/drawing';
import { emphasis, isMarked, type Scene } from '../view';
import { tagOn, titledLines } from './cores';
import { drawDeque, topOfDeque } from './deques';
import { drawLines, drawRing } from './frames';
import { BAY_TITLE, isWorded, type Cell, type Layout } from './layout';
import { waitingPlace } from './needs';

export interface Waiting {
  deque: Deque;
  /** Undefined if the bay is too small to give it one. */
  place: Cell | undefined;
  color: Color;
}

function waitingPhrase(run: Run): string {
  return trace.sharingOf(run) === 'time' ? 'waiting for a time slice' : 'waiting to be mugged';
}

function frameCount(deque: Deque): number {
  return trace.dequeLength(deque) + (deque.running === undefined ? 0 : 1);
}

/** The deque as it waits since that orphaning. It keeps the colour that it had on its core. */
export function waitingSince(
  run: Run,
  { bay }: Layout,
  deque: Deque,
  orphaning?: EventIndex,
): Waiting {
  const core = orphaning === undefined ? 0 : run.events.core(orphaning);
  const place = bay?.places[waitingPlace(run, orphaning) ?? -1];
  return { deque, place, color: workerColor(run, core, deque.job) };
}

export function waitingDeques(run: Run, machine: Machine, layout: Layout): Waiting[] {
  if (trace.sharingOf(run) !== 'time') {
    const deques = machine.shelf.flatMap(
      ({ job, deque }) => trace.findDeque(machine, job, deque) ?? [],
    );
    return deques.map((deque) => waitingSince(run, layout, deque, deque.orphaned));
  }
  const held = new Set(machine.cores.map((_, core) => trace.dequeOfCore(machine, core)));
  return Array.from(machine.deques.values(), (deques) => [...deques.values()])
    .flat()
    .filter((deque) => !held.has(deque) && frameCount(deque) > 0)
    .map((deque, at) => ({ ...waitingSince(run, layout, deque), place: layout.bay?.places[at] }));
}

/** The deque that an orphaning leaves or a mug takes, if its job has not ended. */
export function movedDeque({ events }: Run, machine: Machine, event: EventIndex) {
  const isMove = events.kind(event) === Kind.Orphan || events.kind(event) === Kind.Mug;
  const id = isMove ? trace.movedDeque(events, event) : trace.NONE;
  return trace.findDeque(machine, events.job(event), id);
}

/** What goes round a deque and its paused frame, to show that they move as one. */
export function outlineOf(cell: Cell, deque: Deque): Box {
  const { core, stacking } = cell;
  const y = trace.dequeLength(deque) ? topOfDeque(cell, deque) - stacking.padding / 2 : core.y;
  return { ...core, y, height: core.y + core.height - y };
}

export function drawWholeDeque(
  drawing: Drawing,
  scene: Scene,
  cell: Cell,
  { deque, color }: Waiting,
  where: string,
): void {
  const { run, cursor } = scene;
  const { job, running } = deque;
  const { core } = cell;
  const opacity = emphasis(scene, job);
  const radius = Math.min(12, core.height / 4.5, core.width / 4.5);
  const outline = outlineOf(cell, deque);
  const label = `${counted(frameCount(deque), 'frame')} of ${jobTitle(run, job)}, ${where}`;
  drawing.rect(outline, { fill: SURFACE }, radius);
  drawing.rect(core, { fill: color, tint: 0.38, opacity }, radius);
  const strokeWidth = core.width < 30 ? 1.25 : 2;
  drawing.rect(outline, { stroke: color, strokeWidth, opacity, mark: 'shelved' }, radius);
  drawing.region(outline, { kind: 'job', job }, label);
  if (cell.well.height > 0) drawDeque(drawing, scene, cell, deque, color, `a deque ${where}`);

  const letter = colorsByCore(run) ? '' : jobLetter(job);
  const title = running === undefined ? '' : runningTitle(run, running, cursor.index);
  const headings = letter ? [`job ${letter}, paused`, `${letter}, paused`, letter] : ['paused'];
  const lines = isWorded(core)
    ? titledLines(core, headings, [title, functionOf(title)], true)
    : tagOn(core, letter, true);
  drawLines(drawing, core, lines, INK, opacity);
  if (running === undefined) return;
  const target = frameTarget(run, running);
  if (isMarked(scene, target)) drawRing(drawing, core, radius);
  drawing.region(core, target, `${title}, paused in a deque of ${label}`);
}

/** Draws the bay and the deques that rest in it. */
export function drawBay(drawing: Drawing, scene: Scene, layout: Layout, resting: Waiting[]): void {
  if (!layout.bay) return;
  const { box } = layout.bay;
  const { x } = centerOf(box);
  const phrase = waitingPhrase(scene.run);
  const size = Math.min(layout.textSize, box.width < 170 ? 10.5 : 13);
  const lines = wrapped(phrase, box.width - 8, 2, size).map((text) => ({ text, size }));
  drawing.rect(inset(box, 0.5), { stroke: LINE_STRONG, dash: [4, 3], mark: 'bay' }, 10);
  const title = { ...box, y: box.y + box.height - BAY_TITLE, height: BAY_TITLE };
  drawLines(drawing, title, lines, MUTED);
  for (const waiting of resting)
    if (waiting.place) drawWholeDeque(drawing, scene, waiting.place, waiting, phrase);
  const more = resting.filter(({ place }) => !place).length;
  const style = { fill: MUTED, size: 10, anchor: 'middle' } as const;
  if (more) drawing.text(x, title.y - 5, `${formatNumber(more)} more`, style);
}
