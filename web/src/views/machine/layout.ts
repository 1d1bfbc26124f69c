// Where everything in the machine goes. It depends only on the room and the run, so nothing jumps.
import { greatest, range } from 'd3-array';
import { sharingOf, stateChanges, workLeftIn, type Run } from '../../trace';
import { runCache } from '../chart/cache';
import { colorsByCore } from '../colors';
import type { Box, Point } from '../picture/drawing';
import type { Scene } from '../view';
import { needsOf, type Needs } from './needs';
import { clamp, stackingFor, type Stacking } from './stacking';

const FOOTER_LINE = 16;
export const BAY_TITLE = 30;
const ROW_NUMBERS = 22;
const NARROWEST_BAY = 76;
export const GAP = 8;

/** A core, and above it the well that holds its deque. */
export interface Cell {
  core: Box;
  well: Box;
  stacking: Stacking;
  /** To the cells beside it, and to those above and below. */
  gap: Point;
}

export interface Layout {
  needs: Needs;
  height: number;
  /** Of the words round the cores. */
  textSize: number;
  /** Of the first so many cores. Any others never wake, and are only counted. */
  cells: Cell[];
  columns: number;
  /** Whether cores are large enough to say what they do. If not, there is a key. */
  worded: boolean;
  /** The width on the left that names the ends of the deques, or numbers the rows. */
  gutter: number;
  rowNumbers: boolean;
  /** One core at a size that can be read, where the others' frames are only bars. */
  lens: Cell | undefined;
  /** Where whole deques wait for a core. */
  bay: { box: Box; places: Cell[] } | undefined;
  /** The jobs' ready frames, where cores have no deques. */
  queue: Box | undefined;
  syncShelf: Box | undefined;
  /** The middles of the lines for the key and for a note. */
  keyY: number;
  noteY: number | undefined;
}

export function isWorded(core: Box): boolean {
  return core.width >= 46 && core.height >= 30;
}

export function wholeOf({ well, core }: Cell): Box {
  return { ...well, height: core.y + core.height - well.y };
}

export function cellIn(box: Box, needs: Needs): Cell {
  const share = needs.depth > 2 ? 0.2 : 0.4;
  const isLarge = box.width >= 46 && box.height >= (needs.depth > 2 ? 84 : 42);
  const tallest = isLarge ? clamp(box.width * 0.6, 32, 104) : clamp(box.width * 0.8, 14, 26);
  const wanted = isLarge
    ? Math.max(31, box.height * share)
    : Math.max(Math.min(12, box.height / 2), box.height * (share + 0.08));
  const height = needs.depth ? Math.min(wanted, tallest) : box.height;
  const gap = needs.depth ? clamp(box.height / 50, 1, 6) : 0;
  const well = { ...box, height: box.height - height - gap };
  const core = { ...box, y: box.y + box.height - height, height };
  return { core, well, stacking: stackingFor(well, needs), gap: { x: GAP, y: GAP } };
}

/** The number of columns that makes the cells largest, with a liking for full rows and for one. */
function columnsFor(count: number, { width, height }: Box, { depth }: Needs): number {
  const aspect = 0.5 + 0.28 * Math.min(depth, 5);
  const options = range(1, Math.min(count, 32) + 1).map((rows) => Math.ceil(count / rows));
  const scoreOf = (columns: number) => {
    const rows = Math.ceil(count / columns);
    const size = Math.min(width / columns, height / rows / aspect);
    return size * (rows === 1 ? 1.35 : 1) * (rows * columns === count ? 1 : 0.72);
  };
  return greatest(options, scoreOf) ?? 1;
}

function gridIn(
  area: Box,
  count: number,
  needs: Needs,
  leastGap: number,
  columns = columnsFor(count, area, needs),
) {
  const rows = Math.ceil(count / columns);
  const gap = clamp(area.width / columns / 16, leastGap, 12);
  const rowGap = clamp(area.height / rows / 12, leastGap, 12);
  const [across, down] = [(area.width + gap) / columns, (area.height + rowGap) / rows];
  const first = cellIn({ ...area, width: across - gap, height: down - rowGap }, needs);
  return range(count).map((number): Cell => {
    const [right, below] = [(number % columns) * across, Math.floor(number / columns) * down];
    const moved = (box: Box) => ({ ...box, x: box.x + right, y: box.y + below });
    return {
      ...first,
      core: moved(first.core),
      well: moved(first.well),
      gap: { x: gap, y: rowGap },
    };
  });
}

/** Takes a strip off one side of the room. */
function cut(room: Box, side: 'top' | 'bottom' | 'left' | 'right', size: number, gap = 0): Box {
  const [start, length] =
    side === 'top' || side === 'bottom' ? (['y', 'height'] as const) : (['x', 'width'] as const);
  const strip = { ...room, [length]: size };
  if (side === 'top' || side === 'left') room[start] += size + gap;
  else strip[start] += room[length] - size;
  room[length] -= size + gap;
  return strip;
}

/** As wide as the columns that its deques would fill, up to a third of the room. */
function cutBay(room: Box, count: number, needs: Needs): NonNullable<Layout['bay']> {
  const columns = columnsFor(count, room, needs);
  const wanted = Math.ceil(needs.places / Math.ceil(count / columns));
  const own = clamp(wanted, 1, Math.max(1, columns / (room.width > 700 ? 2 : 4)));
  const width = Math.min((room.width * own) / (columns + own), room.width / 3);
  const box = cut(room, 'right', Math.max(NARROWEST_BAY, width), GAP);
  const inside = { x: box.x + 5, y: box.y + 7, width: box.width - 10, height: box.height - 7 };
  // Deques come and go over the top, so the words are below.
  cut(inside, 'bottom', BAY_TITLE);
  const most = Math.floor(inside.width / 20) * Math.max(1, Math.floor((inside.height - 14) / 28));
  // A line over the title counts the deques that have no place.
  if (needs.places > most) cut(inside, 'bottom', 14);
  return { box, places: gridIn(inside, Math.min(needs.places, most), needs, 4) };
}

/** For a page that lets the machine be as tall as it likes. */
function ownHeight(count: number, width: number, all: Needs[]): number {
  const depth = Math.max(...all.map((needs) => needs.depth));
  const across = width - (all.some((needs) => needs.places) ? NARROWEST_BAY : 0);
  const rows = Math.ceil((count * 62) / across);
  const row = depth ? 62 + 27 * clamp(depth, 2, rows > 1 ? 4 : 6) : 110;
  const cores = rows > 2 ? clamp(120 + (count * 900) / across, 220, 380) : rows * row + 30;
  return Math.round(cores + FOOTER_LINE + (all.some((needs) => needs.syncs) ? 36 : 0));
}

/** With a `small` cell, from an earlier try, it adds what stands in for words that do not fit. */
function arrange(
  scene: Scene,
  height: number,
  needs: Needs,
  count: number,
  hasGutter: boolean,
  small?: Cell,
): Layout {
  const { run, width } = scene;
  const textSize = clamp(Math.min(width / 68, height / 32), 10.5, 15);
  const room = { x: 1, y: 1, width: width - 2, height: height - 2 };
  const hasKey = small !== undefined;
  const hasNote =
    needs.sampled || count < run.lanes || (needs.depth > 1 && height >= 240 && workLeftIn(run));
  const footer = () => cut(room, 'bottom', FOOTER_LINE).y + FOOTER_LINE - 6;
  const noteY = hasNote ? footer() : undefined;
  const keyY =
    hasKey && (noteY === undefined || width < 600 || count < run.lanes)
      ? footer()
      : (noteY ?? height);
  const hasSyncShelf = needs.syncs && height >= (count > 16 ? 280 : 215);
  const syncShelf = hasSyncShelf ? cut(room, 'bottom', textSize * 2.5, GAP) : undefined;
  const queue = needs.depth ? undefined : cut(room, 'top', room.height * 0.42, 2 * GAP);
  // Compared runs have the same rows: those that suit the one with the largest bay.
  const narrowest = { ...room };
  const places = Math.max(...scene.runs.map((one) => introducedNeeds(one, scene).places));
  if (places) cutBay(narrowest, count, { ...needs, places });
  const bay = needs.places ? cutBay(room, count, needs) : undefined;
  const surplus = room.width - narrowest.width;

  const hasLens = hasKey && needs.depth > 1 && !small.stacking.form && room.width >= 400;
  const lensBox = hasLens ? cut(room, 'right', clamp(room.width / 6, 92, 190), GAP) : undefined;
  if (lensBox) cut(lensBox, 'top', textSize + 6);
  // Stolen frames fly over the deques.
  if (needs.depth) cut(room, 'top', hasKey ? textSize + 6 : clamp(room.height * 0.12, 14, 58));
  const rowNumbers = hasKey && (!colorsByCore(run) || small.core.width < 22);
  const gutter = rowNumbers ? ROW_NUMBERS : hasGutter ? textSize * 4.6 : 0;
  cut(room, 'left', gutter);

  const columns = columnsFor(count, { ...room, width: room.width - surplus }, needs);
  const cells = gridIn(room, count, needs, 1, columns);
  const worded = !hasKey && isWorded(cells[0].core);
  const lens = lensBox && cellIn(lensBox, needs);
  const frame = { needs, height, textSize, gutter, rowNumbers, keyY, noteY };
  return { ...frame, cells, columns, worded, lens, bay, queue, syncShelf };
}

/** Where much of a large machine only sleeps, the cores that work get the room. */
function coresToShow(run: Run, { runs, hideFuture }: Scene): number {
  const isSettled = runs.every(({ result, info }) => result && info.clock !== 'real');
  if (!isSettled || hideFuture || run.lanes <= 16) return run.lanes;
  let used = run.lanes;
  while (used > 8 && runs.every((one) => !stateChanges(one, used - 1))) used--;
  used = Math.ceil(used / 4) * 4;
  return used <= 0.75 * run.lanes ? used : run.lanes;
}

const layouts = runCache<Layout>();

/** No room is made for a part that a lesson has yet to explain. */
function introducedNeeds(run: Run, { unintroduced = [] }: Scene): Needs {
  const needs = needsOf(run);
  const hidesBay = unintroduced.includes('mug') && sharingOf(run) !== 'time';
  const syncs = needs.syncs && !unintroduced.includes('sync');
  return { ...needs, places: hidesBay ? 0 : needs.places, syncs };
}

export function layOut(scene: Scene): Layout {
  const { run, runs, width } = scene;
  const all = runs.map((one) => introducedNeeds(one, scene));
  const count = coresToShow(run, scene);
  const height = scene.height ?? ownHeight(count, width, all);
  // Compared runs share the scale of their deques.
  const own = introducedNeeds(run, scene);
  const depth = own.depth && Math.max(own.depth, ...all.map((needs) => needs.depth));
  const places = all.map((needs) => needs.places).join();
  return layouts(run, [width, height, depth, count, places, own.syncs], () => {
    const needs = { ...own, depth };
    const roomy = arrange(scene, height, needs, count, true);
    const { stacking, well } = roomy.cells[0];
    const isOneRow = roomy.columns === count;
    const hasEnds = well.height >= 7 * roomy.textSize;
    if (width >= 480 && roomy.worded && stacking.form && isOneRow && hasEnds) return roomy;
    const plain = arrange(scene, height, needs, count, false);
    return plain.worded ? plain : arrange(scene, height, needs, count, false, plain.cells[0]);
  });
}
