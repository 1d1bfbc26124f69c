// How kernels and cores look, and what they are called, in every picture of a stream run.
import { Block, Doing, type Kernel, type Queue, type StreamCore } from '../../trace/stream';
import type { Key } from '../chart/legend';
import { INK, jobColor, MUTED, onJobColor, SURFACE, WARNING, type Color } from '../colors';
import type { Style } from '../picture/drawing';

export const kernelColor = (kernel: Kernel): Color => jobColor(kernel.id);

export const queueName = ({ from, to }: Queue): string => `${from.name} → ${to.name}`;

/** A stall is in ink, as in the paper's Fig. 7. */
export function styleOf(doing: number, color: Color): Style {
  if (doing === Doing.Running) return { fill: color, mark: 'running' };
  if (doing === Doing.Stalled) return { fill: INK, mark: 'stall' };
  if (doing === Doing.Unknown) return { fill: WARNING, hatched: true, mark: 'gap' };
  return { fill: MUTED, tint: 0.25 };
}

export function coreStyle({ doing, kernel }: StreamCore): Style {
  return styleOf(doing, kernel ? kernelColor(kernel) : MUTED);
}

/** For text on `coreStyle`. */
export function onCore({ doing, kernel }: StreamCore): Color {
  if (doing === Doing.Running && kernel) return onJobColor(kernel.id);
  return doing === Doing.Stalled ? SURFACE : INK;
}

/** In one kernel's colour, since a grey swatch could not be told from a stall's. */
export function runningKey(label: string, kernel: Kernel | undefined): Key {
  return { label, style: { fill: jobColor(kernel?.id ?? 0) } };
}

export const STALL_KEY: Key = { label: 'stalled', style: { fill: INK } };
export const SEARCH_KEY: Key = { label: 'searching', style: styleOf(Doing.Searching, MUTED) };

export function describeCore({ id, doing, kernel, ticket, block, queue }: StreamCore): string {
  if (doing === Doing.Unknown) return `Core ${id}: not recorded`;
  if (!kernel) return `Core ${id}: idle, since nothing can run`;
  if (doing === Doing.Searching) return `Core ${id}: looking for a thread of ${kernel.name}`;
  if (block === Block.Barrier) return `Core ${id}: stalled at the barrier`;
  const where = `${kernel.name}${ticket === undefined ? '' : ` with ticket ${ticket}`}`;
  if (!queue) return `Core ${id}: running ${where}`;
  const awaited = block === Block.Ticket ? 'its turn' : 'an earlier commit';
  return `Core ${id}: stalled in ${where}, waiting for ${awaited} at ${queueName(queue)}`;
}
