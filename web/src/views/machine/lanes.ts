// With several rows of cores an arch would cross their labels, so a flight keeps to the gaps.
import { pairs, sum } from 'd3-array';
import { pair, type Point } from '../picture/drawing';
import type { Way } from './curves';
import type { Cell } from './layout';

const CORNER = 9;

const distance = (a: Point, b: Point) => Math.hypot(b.x - a.x, b.y - a.y);

function toward(from: Point, to: Point, length: number): Point {
  const share = Math.min(1, length / (distance(from, to) || 1));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function pointAlong(points: Point[], share: number): Point {
  let left = share * sum(pairs(points, distance));
  for (const [from, to] of pairs(points)) {
    if (left <= distance(from, to)) return toward(from, to, left);
    left -= distance(from, to);
  }
  return points[points.length - 1];
}

function roundedPath(points: Point[]): string {
  const corners = points.slice(1, -1).map((corner, at) => {
    const short = (other: Point) =>
      pair(toward(corner, other, Math.min(CORNER, distance(corner, other) / 2)));
    return `L${short(points[at])}Q${pair(corner)} ${short(points[at + 2])}`;
  });
  return `M${pair(points[0])}${corners.join('')}L${pair(points[points.length - 1])}`;
}

/** In the gap on that side of the cell which is nearer to the point. */
function beside({ well, gap }: Cell, { x }: Point): number {
  const isOnLeft = x < well.x || (x <= well.x + well.width && well.x > well.width);
  return isOnLeft ? well.x - gap.x / 2 : well.x + well.width + gap.x / 2;
}

/**
 * Up out of one well, along the gap over its row, and down into the other. It changes rows at
 * `x`. Half-way, what flies is at the mouth of the second well, where it hides nothing.
 */
export function throughGaps(
  from: Point,
  source: Cell,
  to: Point,
  target: Cell,
  x = beside(target, from),
): Way {
  const [first, last] = [source, target].map(({ well, gap }) => well.y - gap.y / 2);
  const descent =
    Math.abs(first - last) < 1
      ? []
      : [
          { x, y: first },
          { x, y: last },
        ];
  // A frame taken from a full deque lay above the well, where the next row's core is.
  const start = { x: from.x, y: Math.max(from.y, source.well.y) };
  const approach = [start, { x: from.x, y: first }, ...descent, { x: to.x, y: last }];
  const mouth = { x: to.x, y: Math.min(to.y, target.well.y + target.well.height / 3) };
  return {
    d: roundedPath([...approach, to]),
    tip: [{ x: to.x, y: last }, to],
    at: (flight) =>
      flight < 0.5
        ? pointAlong([...approach, mouth], 2 * flight)
        : pointAlong([mouth, to], 2 * flight - 1),
  };
}
