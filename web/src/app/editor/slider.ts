import { scaleLinear, scaleLog } from 'd3-scale';
import type { Param } from './catalog';

export const NOTCHES = 200;
/** A slider with a vast range reaches this many times above and below where it started. */
const REACH = 16;
const WIDEST_LINEAR = 128;

export interface Slider {
  notches: number;
  notchOf(value: number): number;
  valueAt(notch: number): number;
}

/** A slider within the parameter's limits that includes `start`. Durations are in nanoseconds. */
export function sliderFor(param: Param, start: number): Slider {
  const isDuration = param.type === 'duration';
  const unit = isDuration ? 1e9 : 1;
  const min = (param.min ?? 0) * unit;
  const max = (param.max ?? Infinity) * unit;
  const usual = start > 0 ? start : isDuration ? 50e6 : 1;
  const most = max <= WIDEST_LINEAR ? max : Math.min(max, usual * REACH);

  if (param.type === 'integer' && most - min <= 4 * WIDEST_LINEAR) {
    const notches = Math.min(most, Math.max(WIDEST_LINEAR, 2 * usual)) - min;
    return { notches, notchOf: (value) => value - min, valueAt: (notch) => notch + min };
  }
  const least = Math.max(min, usual / REACH);
  const scale =
    most <= 1 ? scaleLinear([min, most], [0, NOTCHES]) : scaleLog([least, most], [0, NOTCHES]);
  return {
    notches: NOTCHES,
    notchOf: (value) => (value > 0 ? Math.round(scale.clamp(true)(value)) : 0),
    valueAt(notch) {
      if (notch === 0 && min === 0) return 0;
      const rounded = Number(scale.invert(notch).toPrecision(2));
      return Math.min(max, Math.max(min, param.type === 'number' ? rounded : Math.round(rounded)));
    },
  };
}
