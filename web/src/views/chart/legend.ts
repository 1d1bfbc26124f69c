import { MUTED } from '../colors';
import { TEXT_SIZE, textWidth, type Drawing, type Style } from '../picture/drawing';

export interface Key {
  label: string;
  /** Without a fill, and with `line`, the swatch is a stroke. */
  style: Style;
  line?: boolean;
}

/** One line of swatches; those that would pass `right` are left out. Returns where it ends. */
export function drawLegend(
  drawing: Drawing,
  keys: Key[],
  left: number,
  y: number,
  right: number,
  size = TEXT_SIZE,
) {
  let x = left;
  for (const { label, style, line } of keys) {
    const end = x + 14 + textWidth(label, size);
    if (end > right + 4) break;
    if (line) drawing.line({ x, y }, { x: x + 11, y }, style);
    else drawing.rect({ x: x + 0.5, y: y - 5, width: 10, height: 10 }, style, 2.5);
    drawing.text(x + 15, y, label, { fill: MUTED, size });
    x = end + 9;
  }
  return x;
}
