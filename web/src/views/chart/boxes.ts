import { boxPath, type Drawing, type Style } from '../picture/drawing';

/** Gathers boxes into one path for each style, which is far cheaper than a shape for each. */
export class Boxes {
  private readonly paths = new Map<string | number, { style: Style; d: string[] }>();

  /** Boxes with one `key` share the style of the first. */
  add(
    key: string | number,
    style: () => Style,
    ...box: [x: number, y: number, width: number, height: number]
  ): void {
    let path = this.paths.get(key);
    if (!path) this.paths.set(key, (path = { style: style(), d: [] }));
    path.d.push(boxPath(...box));
  }

  drawOn(drawing: Drawing): void {
    for (const { style, d } of this.paths.values()) drawing.path(d.join(''), style);
  }
}
