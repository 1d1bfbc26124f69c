// Which rows the slot-by-core matrix shows at a cursor.
import { countHappened, type Cursor, type Nanoseconds, type Run } from '../../trace';
import { gangHistory } from '../../trace/gang';
import { formatTime } from '../format';

export interface Row {
  label: string;
  from: Nanoseconds;
  until: Nanoseconds;
  /** Each core keeps one activity throughout, unless it is a spare one. */
  coscheduled: boolean;
  startsRound: boolean;
}

const FEWEST_ROWS = 4;
const MOST_ROWS = 12;
const ROWS_WITHOUT_SLOTS = 10;

/** The same for all the runs, so that their pictures line up. */
export function rowCount(runs: readonly Run[]): number {
  const most = Math.max(...runs.map((run) => gangHistory(run).mostSlotsInRound));
  return most > 1 ? Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, most)) : ROWS_WITHOUT_SLOTS;
}

function range(from: number, until: number): number[] {
  return Array.from({ length: Math.max(0, until - from) }, (_, index) => from + index);
}

/** Uncoordinated scheduling has no slots, so its rows are plain quanta of time. */
function quantumRows(run: Run, cursor: Cursor, count: number): Row[] {
  const quantum = Math.max(1, run.quantum);
  const current = Math.floor(Math.min(cursor.time, run.end) / quantum);
  const first = current - (current % count);
  return range(first, first + count)
    .filter((row) => row * quantum <= run.end)
    .map((row) => ({
      label: formatTime(row * quantum, Math.max(3, String(row).length + 1)),
      from: row * quantum,
      until: (row + 1) * quantum,
      coscheduled: false,
      startsRound: false,
    }));
}

/** A page of rows holds still while the cursor crosses it. A long round has pages of its own. */
export function rowsAt(run: Run, cursor: Cursor, count: number): Row[] {
  const { slots, rounds } = gangHistory(run);
  const current = Math.max(0, countHappened(slots, cursor.index) - 1);
  const round = slots[current]?.round;
  if (round === undefined) return quantumRows(run, cursor, count);

  const start = rounds[round]?.firstSlot ?? 0;
  const end = rounds[round + 1]?.firstSlot ?? slots.length;
  const isLong = Math.max(end - start, rounds[round]?.slotCount ?? 0) > count / 2;
  const first = current - ((isLong ? current - start : current) % count);
  return slots
    .slice(first, isLong ? Math.min(end, first + count) : first + count)
    .map((slot, row) => {
      const number = rounds[slot.round]?.number ?? 0;
      return {
        label: `${number} · ${slot.alternative ? 'alt' : slot.place + 1}`,
        from: slot.time,
        until: slots[first + row + 1]?.time ?? run.end,
        coscheduled: !slot.alternative,
        startsRound: rounds[slot.round]?.firstSlot === first + row,
      };
    });
}
