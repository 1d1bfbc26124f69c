// Motion carries meaning: a stolen frame leaves the top of a deque, and a mugged deque moves whole.
import * as trace from '../../trace';
import { Kind, RunCause, type EventIndex, type FrameEvent } from '../../trace';
import { INK, LINE_STRONG, MUTED, SURFACE, workerColor } from '../colors';
import { readyPrefix, titleOf } from '../frame-names';
import { centerOf, pair, type Box, type Drawing, type Point, type Style } from '../picture/drawing';
import type { Scene } from '../view';
import { drawWholeDeque, movedDeque, outlineOf, waitingSince } from './bay';
import type { ShownCore } from './cores';
import { arch, between, bottomOf, boxAround, drawArrow, swerve, topOf, type Way } from './curves';
import { slotBox, topOfDeque, vacatedTop } from './deques';
import { drawCard, readyLines } from './frames';
import { throughGaps } from './lanes';
import { cellIn, GAP, wholeOf, type Cell, type Layout } from './layout';
import { flightOf, stealFlightOf } from './moves';
import { chipOf } from './shelves';

/** The most frames of one steal that are drawn. */
const PACK = 4;

export interface Stage {
  drawing: Drawing;
  scene: Scene;
  layout: Layout;
  machine: trace.Machine;
  cores: ShownCore[];
  /** Where the frames on the shelves lie. */
  shelved: Map<FrameEvent, Box>;
  /** The orphanings and mugs whose deques are in the air. */
  carried: Set<EventIndex>;
  crowded: boolean;
  /** Whether one thing is happening, so that even a push or a pop can fly. */
  quiet: boolean;
}

/** Draws the paths of a move, and returns what draws the thing that moves, over all the paths. */
type Flight = (() => void) | undefined;

function colorOf({ scene: { run } }: Stage, event: EventIndex) {
  return workerColor(run, run.events.core(event), run.events.job(event));
}

/** As it lay in the cell's well if that has cards, and else as a chip; among many, as a dot. */
function drawFlyingFrame(
  stage: Stage,
  at: Point,
  frame: FrameEvent,
  cell?: Cell,
  isReady = true,
): void {
  const { drawing, scene, layout } = stage;
  const { run } = scene;
  const color = colorOf(stage, frame);
  if (stage.crowded) {
    const radius = layout.worded ? 5 : 3.5;
    const dot = { x: at.x - radius, y: at.y - radius, width: 2 * radius, height: 2 * radius };
    return drawing.rect(dot, { fill: color, stroke: SURFACE }, radius);
  }
  let { box, lines } = chipOf(
    titleOf(run, frame),
    isReady ? readyPrefix(run) : '',
    layout.textSize,
  );
  if (cell?.stacking.form) {
    box = slotBox(run, cell, 0, frame);
    lines = readyLines(run, frame, cell.stacking.form, cell.stacking.size, box.width);
  }
  drawCard(drawing, scene, { box: boxAround(drawing, at, box), frame, color, lines });
}

function arrowStyle({ crowded }: Stage, mark: string): Style {
  return { stroke: INK, strokeWidth: crowded ? 1 : 1.5, opacity: crowded ? 0.5 : 1, mark };
}

/** Over the higher of two wells: in the middle of the sky, if that is what lies above it. */
function apexOver({ layout }: Stage, a: Box, b: Box): number {
  const top = Math.min(a.y, b.y);
  return top <= layout.cells[0].well.y ? Math.max(top / 2, 5) : top - 2;
}

const keepsToGaps = ({ layout }: Stage) => layout.columns < layout.cells.length;

function wayBetween(stage: Stage, from: Point, source: Cell, to: Point, target: Cell): Way {
  return keepsToGaps(stage)
    ? throughGaps(from, source, to, target)
    : arch(from, to, apexOver(stage, source.well, target.well));
}

/** The top of a core, or of the frames that it has pushed since. */
function landingOn(cell: Cell, core: ShownCore): Point {
  const isEmpty = !core.holds || trace.dequeLength(core.holds) === 0;
  return { ...topOf(cell.core), ...(!isEmpty && { y: topOfDeque(cell, core.holds!) }) };
}

function drawGhost({ drawing }: Stage, box: Box): void {
  drawing.rect(box, { stroke: LINE_STRONG, dash: [3, 3] }, Math.min(9, box.height / 4.5));
}

function drawSteal(stage: Stage, event: EventIndex, thief: Cell): Flight {
  const { run } = stage.scene;
  const number = trace.read.steal.victim(run.events, event);
  const victim = stage.layout.cells.at(number);
  if (!victim) return undefined;
  const { holds, lift } = stage.cores[number];
  const isNewest = trace.read.steal.newest(run.events, event);
  const origin = isNewest ? slotBox(run, victim, 0, event) : vacatedTop(run, victim, holds, event);
  const flight = stealFlightOf(stage.scene, event);
  const isVacant = isNewest ? lift === 1 : origin.y >= victim.well.y;
  if (victim.stacking.form && !stage.crowded && isVacant) drawGhost(stage, origin);
  // From under other frames, the way out is by the side of the well.
  const side = victim.well.x + (thief.well.x > victim.well.x ? victim.well.width : 0);
  const exit = isNewest ? { x: side, y: centerOf(origin).y } : topOf(origin);
  const landing = landingOn(thief, stage.cores[run.events.core(event)]);
  drawArrow(
    stage.drawing,
    wayBetween(stage, exit, victim, landing, thief),
    arrowStyle(stage, 'steal'),
  );
  if (flight === undefined) return undefined;
  const start = { ...centerOf(origin), x: exit.x };
  const at = wayBetween(stage, start, victim, centerOf(thief.core), thief).at(flight);
  // Half of a deque flies as a pack, under the frame that the thief will run.
  const pack = [event, ...trace.hauledBy(run, event)].slice(0, PACK);
  return () => {
    for (let place = pack.length - 1; place >= 0; place--) {
      const behind = { x: at.x + 6 * place, y: at.y + 4 * place };
      drawFlyingFrame(stage, behind, pack[place], victim);
    }
  };
}

function drawProbe(stage: Stage, event: EventIndex, thief: Cell): Flight {
  const victim = stage.layout.cells.at(trace.read.probe.victim(stage.scene.run.events, event));
  // A core that has since gone to sleep tries no more.
  const { state } = stage.cores[stage.scene.run.events.core(event)];
  if (!victim || state === trace.WorkerState.Sleeping) return undefined;
  const to = { ...topOf(victim.well), y: victim.well.y + Math.min(8, victim.well.height / 2) };
  const way = wayBetween(stage, topOf(thief.core), thief, to, victim);
  const opacity = 1 - (flightOf(stage.scene, event) ?? 0);
  drawArrow(stage.drawing, way, { stroke: MUTED, dash: [2, 3], opacity, mark: 'probe' }, 0);
  const cross = `M${pair({ x: to.x - 3, y: to.y - 3 })}l6,6m0,-6l-6,6`;
  stage.drawing.path(cross, { stroke: MUTED, strokeWidth: 1.5, opacity });
  return undefined;
}

/** A mug, or the orphaning that comes before one. */
function drawDequeMove(stage: Stage, event: EventIndex, cell: Cell): Flight {
  const { drawing, scene, layout, machine } = stage;
  const { run } = scene;
  const isMug = run.events.kind(event) === Kind.Mug;
  const deque = movedDeque(run, machine, event);
  if (!deque || !layout.bay) return undefined;
  const waiting = waitingSince(run, layout, deque, isMug ? trace.orphaningOf(run, event) : event);
  const place = waiting.place ?? layout.bay.places[layout.bay.places.length - 1];
  const [from, to] = isMug ? [place, cell] : [cell, place];
  const [start, end] = [outlineOf(from, deque), outlineOf(to, deque)];
  const style = arrowStyle(stage, isMug ? 'mug' : 'orphan');
  const apex = Math.min(
    apexOver(stage, cell.well, cell.well),
    Math.max(5, Math.min(start.y, end.y) - 12),
  );
  const way = keepsToGaps(stage)
    ? throughGaps(topOf(start), from, topOf(end), to, layout.bay.box.x - GAP / 2)
    : arch(topOf(start), topOf(end), apex);
  drawArrow(drawing, way, isMug ? style : { ...style, stroke: MUTED, dash: [4, 3] });
  const flight = flightOf(scene, event);
  const isCarried = flight !== undefined && stage.carried.has(event);
  if (!stage.crowded && (isMug || isCarried)) drawGhost(stage, outlineOf(place, deque));
  if (!isCarried) {
    const arrived = { stroke: colorOf(stage, event), strokeWidth: 2 };
    if (isMug && !stage.crowded) drawing.rect(end, arrived, Math.min(12, cell.core.height / 4.5));
    return undefined;
  }
  const box = between(wholeOf(from), wholeOf(to), flight);
  const room = between(start, end, flight).y - 2;
  box.y -= Math.sin(Math.PI * flight) * Math.min(room, cell.well.height * 0.8);
  const color = isMug && flight > 0.5 ? colorOf(stage, event) : waiting.color;
  const where = isMug ? 'being mugged' : 'being left behind';
  return () =>
    drawWholeDeque(drawing, scene, cellIn(box, layout.needs), { ...waiting, color }, where);
}

/** A frame between a core and a shelf. */
function drawShelfMove(
  stage: Stage,
  event: EventIndex,
  from: Point,
  to: Point,
  mark: string,
): Flight {
  const way = swerve(from, to);
  drawArrow(stage.drawing, way, { ...arrowStyle(stage, mark), stroke: MUTED }, 6);
  const flight = flightOf(stage.scene, event);
  if (flight === undefined) return undefined;
  const isReady = mark === 'spawn' || mark === 'pop';
  return () => drawFlyingFrame(stage, way.at(flight), event, undefined, isReady);
}

/** A push or a pop: between a core and the bottom of its own deque. */
function drawOwnMove(stage: Stage, event: EventIndex, cell: Cell, isPush: boolean): Flight {
  // A core that still waits for a stolen frame cannot be seen to use it.
  const holds = stage.cores[stage.scene.run.events.core(event)]?.holds;
  if (!holds || !stage.layout.worded) return undefined;
  const { core } = cell;
  const x = core.x + Math.min(9, core.width / 11);
  const [low, high] = [
    { x, y: core.y + 7 },
    { x, y: core.y - 12 },
  ];
  const style = { stroke: INK, strokeWidth: 1.5, mark: isPush ? 'spawn' : 'pop' };
  drawArrow(stage.drawing, isPush ? swerve(low, high) : swerve(high, low), style, 6.5);
  const flight = flightOf(stage.scene, event);
  if (flight === undefined || !stage.quiet || !cell.stacking.form) return undefined;
  const slot = slotBox(stage.scene.run, cell, 0, event);
  const at = centerOf(between(core, slot, isPush ? flight : 1 - flight));
  return () => drawFlyingFrame(stage, at, event, cell);
}

function drawFrameMove(stage: Stage, event: EventIndex, cell: Cell): Flight {
  const { queue, syncShelf } = stage.layout;
  const { events } = stage.scene.run;
  const kind = events.kind(event);
  const cause = kind === Kind.Run ? trace.read.run.cause(events, event) : undefined;
  const [above, below] = [topOf(cell.core), bottomOf(cell.core)];
  const place = stage.shelved.get(event);
  if (syncShelf && kind === Kind.Sync)
    return drawShelfMove(stage, event, below, topOf(place ?? syncShelf), 'sync');
  if (syncShelf && cause === RunCause.Joined)
    return drawShelfMove(stage, event, topOf(syncShelf), below, 'join');
  if (queue && kind === Kind.Push)
    return drawShelfMove(stage, event, above, bottomOf(place ?? queue), 'spawn');
  if (queue && (kind === Kind.Pop || cause === RunCause.Taken))
    return drawShelfMove(stage, event, bottomOf(queue), above, 'pop');
  if (kind !== Kind.Push && kind !== Kind.Pop) return undefined;
  return drawOwnMove(stage, event, cell, kind === Kind.Push);
}

export function drawFlights(stage: Stage, moves: EventIndex[]): void {
  const { events } = stage.scene.run;
  const flights = moves.map((event) => {
    const cell = stage.layout.cells.at(events.core(event));
    const kind = events.kind(event);
    if (!cell) return undefined;
    if (kind === Kind.Steal) return drawSteal(stage, event, cell);
    if (kind === Kind.Mug || kind === Kind.Orphan) return drawDequeMove(stage, event, cell);
    // Among many steals, the lesser moves would only be noise.
    if (stage.crowded && !stage.layout.worded) return undefined;
    return (kind === Kind.Probe ? drawProbe : drawFrameMove)(stage, event, cell);
  });
  for (const draw of flights) draw?.();
}
