// Where everything in the machine goes. It depends only on the width and the run, so nothing jumps.
import { sharingOf, type Run } from '../../trace';
import type { Box } from '../picture/drawing';

const LEGEND_HEIGHT = 18;
const FLIGHT_ROOM = 20;
const NARROWEST_LABELLED = 35;
const WIDEST = 112;
const GUTTER = 46;
const SHELF_HEIGHT = 32;
const GRID_HEIGHT = 186;
export const WELL_PADDING = 2;

/** A core, and above it the well that holds its deque. */
export interface Cell {
  core: Box;
  well: Box;
  /** How many frames the well has room for; 0 if it only shows the depth, as a bar. */
  slots: number;
}

export interface Layout {
  cells: Cell[];
  /** Whether cells are large enough for labels. If not, one is shown magnified. */
  labelled: boolean;
  magnified: Cell | undefined;
  /** Whether there is room on the left to name the ends of the deques. */
  gutter: boolean;
  columns: number;
  shelf: Box;
  /** For frames that wait at a sync, when the trace can tell. */
  syncShelf: Box | undefined;
  captionY: number;
  height: number;
}

type Grid = Pick<Layout, 'cells' | 'labelled' | 'magnified' | 'gutter' | 'columns'> & {
  bottom: number;
};

function cellAt(x: number, y: number, width: number, well: number, core: number, slots: number) {
  return {
    well: { x, y, width, height: well },
    core: { x, y: y + well + (slots ? 3 : 1), width, height: core },
    slots,
  };
}

function labelledGrid(count: number, width: number, hasDeques: boolean): Grid | undefined {
  const rows = [1, 2].find((tried) => width / Math.ceil(count / tried) >= NARROWEST_LABELLED);
  if (!rows) return undefined;
  const columns = Math.ceil(count / rows);
  const gutter = hasDeques && (width - GUTTER) / columns >= NARROWEST_LABELLED;
  const left = gutter ? GUTTER : 0;
  const pitch = Math.min(WIDEST, (width - left) / columns);
  const gap = pitch > 70 ? 10 : 3;
  const [slots, slotHeight, coreHeight] = rows === 1 ? [6, 20, 44] : [3, 15, 31];
  const well = hasDeques ? slots * slotHeight + 2 * WELL_PADDING : 0;
  const rowHeight = well + coreHeight + 18;
  const x = Math.max(left, (width - pitch * columns) / 2) + gap / 2;
  const y = LEGEND_HEIGHT + (hasDeques ? FLIGHT_ROOM : 6);
  const cells = Array.from({ length: count }, (_, core) => {
    const [column, row] = [core % columns, Math.floor(core / columns)];
    return cellAt(x + column * pitch, y + row * rowHeight, pitch - gap, well, coreHeight, slots);
  });
  const bottom = y + rows * rowHeight;
  return { cells, labelled: true, magnified: undefined, gutter, columns, bottom };
}

function denseGrid(count: number, width: number, hasDeques: boolean): Grid {
  const lens = width < 420 ? 66 : 92;
  const left = 22;
  const room = width - lens - 12 - left;
  const aspect = hasDeques ? 1.7 : 1.1;
  let columns = 8;
  while (
    columns < count &&
    (room / columns) * aspect * Math.ceil(count / columns) > GRID_HEIGHT * 1.25
  ) {
    columns *= 2;
  }
  const rows = Math.ceil(count / columns);
  const pitch = room / columns;
  const gap = pitch > 12 ? 2 : 1;
  const rowHeight = Math.max(GRID_HEIGHT / rows, Math.min(14, pitch * aspect));
  const core = Math.min(26, pitch - gap, hasDeques ? rowHeight * 0.48 : rowHeight - gap);
  const well = hasDeques ? Math.max(0, rowHeight - core - 1 - Math.min(6, rowHeight / 8)) : 0;
  const y = LEGEND_HEIGHT + FLIGHT_ROOM;
  const cells = Array.from({ length: count }, (_, number) => {
    const [column, row] = [number % columns, Math.floor(number / columns)];
    return cellAt(left + column * pitch, y + row * rowHeight, pitch - gap, well, core, 0);
  });
  const magnified = cellAt(width - lens - 1, y, lens, hasDeques ? 137 : 0, 40, 7);
  const bottom = y + rows * rowHeight + 2;
  return { cells, labelled: false, magnified, gutter: false, columns, bottom };
}

export function layOut(run: Run, width: number): Layout {
  const hasDeques = sharingOf(run) !== 'queue';
  const { bottom, ...grid } =
    labelledGrid(run.lanes, width, hasDeques) ?? denseGrid(run.lanes, width, hasDeques);
  const shelf = { x: 0.5, y: bottom + 3, width: width - 1, height: SHELF_HEIGHT };
  let syncShelf: Box | undefined;
  if (run.info.level === 'frames' && width >= 560) {
    shelf.width = Math.round(width * 0.58);
    syncShelf = { ...shelf, x: shelf.width + 6.5, width: width - shelf.width - 7 };
  } else if (run.info.level === 'frames') {
    syncShelf = { ...shelf, y: shelf.y + SHELF_HEIGHT + 4 };
  }
  const captionY = (syncShelf ?? shelf).y + SHELF_HEIGHT + 13;
  return { ...grid, shelf, syncShelf, captionY, height: captionY + 9 };
}

/** The place of the frame so many slots above the bottom of a well. */
export function slotBox({ well, slots }: Cell, slot: number): Box {
  const height = (well.height - 2 * WELL_PADDING) / slots;
  const margin = well.width > 44 ? 4 : 2;
  return {
    x: well.x + margin,
    y: well.y + well.height - WELL_PADDING - (slot + 1) * height + 1,
    width: well.width - 2 * margin,
    height: height - 2,
  };
}
