import type { Nanoseconds } from '../../trace';
import type { TimeRange } from '../view';
import type { TimeArea } from './drawing';

const SHORTEST_RANGE: Nanoseconds = 100;

/** The range of this length that starts nearest to `from`; null if that is the whole. */
function fitted({ whole }: TimeArea, from: Nanoseconds, length: Nanoseconds): TimeRange | null {
  if (length >= whole[1] - whole[0]) return null;
  const start = Math.min(Math.max(from, whole[0]), whole[1] - length);
  return [start, start + length];
}

/** A factor above 1 zooms in. `pivot` stays where it is on the screen. */
export function zoomed(area: TimeArea, factor: number, pivot: Nanoseconds): TimeRange | null {
  const [from, until] = area.range;
  const length = Math.max(SHORTEST_RANGE, (until - from) / factor);
  const share = Math.min(1, Math.max(0, (pivot - from) / (until - from)));
  return fitted(area, pivot - share * length, length);
}

/** Moves later by so many pixels. */
export function panned(area: TimeArea, pixels: number): TimeRange | null {
  const [from, until] = area.range;
  return fitted(area, from + (pixels / area.width) * (until - from), until - from);
}
