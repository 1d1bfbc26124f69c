import { WorkerState } from '../trace';
import { LINE, SUNKEN, SURFACE, type Color } from './colors';
import type { Style } from './picture/drawing';

/** How a core looks in each state. Fill and outline differ, so that colour is free to mean the job. */
export function coreStyle(state: number, color: Color, strokeWidth = 1.75): Style {
  switch (state) {
    case WorkerState.Working:
      return { fill: color };
    case WorkerState.Stealing:
    case WorkerState.Parked:
      return {
        fill: SURFACE,
        stroke: color,
        strokeWidth,
        dash: [2 * strokeWidth, 1.3 * strokeWidth],
      };
    case WorkerState.Mugging:
      return { fill: SURFACE, stroke: color, strokeWidth };
    case WorkerState.Overhead:
      return { fill: color, tint: 0.3 };
    default:
      return { fill: SUNKEN, stroke: LINE };
  }
}
