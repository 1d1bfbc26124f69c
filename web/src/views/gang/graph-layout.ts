// Places activities that interact, directly or not, round one ring, and the rings in a grid.
import { group, mean } from 'd3-array';
import type { CommunicationObject } from '../../trace/gang';
import type { Box, Point } from '../picture/drawing';
import type { Arrangement } from './arrangement';

export interface GraphLayout {
  /** By activity. */
  points: Map<number, Point>;
  /** By object, for those with more than two members. */
  hubs: Map<number, Point>;
  radius: number;
}

/** Those that interact with nobody share one. */
function ringsOf({ activities, objects, isCurrent }: Arrangement): number[][] {
  const ringOf = new Map<number, number>();
  for (const { id, members } of objects.filter(isCurrent)) {
    const joined = new Set(members.map((member) => ringOf.get(member)));
    for (const [activity, ring] of ringOf) if (joined.has(ring)) ringOf.set(activity, id);
    for (const member of members) ringOf.set(member, id);
  }
  return [
    ...group(
      activities.map(({ id }) => id),
      (id) => ringOf.get(id),
    ).values(),
  ];
}

/** The number of columns that gives the largest square cells. */
function columnsFor(count: number, { width, height }: Box): number {
  const side = (columns: number) => Math.min(width / columns, height / Math.ceil(count / columns));
  let best = 1;
  for (let columns = 2; columns <= count; columns++) if (side(columns) > side(best)) best = columns;
  return best;
}

/** Evenly spaced round a stadium, which is a circle when the box is square. */
function onStadium(share: number, centre: Point, radius: number, straight: number): Point {
  const half = straight + Math.PI * radius;
  const side = share < 0.5 ? 1 : -1;
  const along = (share % 0.5) * 2 * half;
  const angle = Math.max(0, along - straight) / radius;
  return {
    x: centre.x + side * (Math.min(along, straight) - straight / 2 + radius * Math.sin(angle)),
    y: centre.y - side * radius * Math.cos(angle),
  };
}

function placeHubs(
  objects: CommunicationObject[],
  points: Map<number, Point>,
  centres: Map<number, Point>,
  radius: number,
) {
  const hubs = new Map<number, Point>();
  for (const { id, members } of objects.filter((object) => object.members.length > 2)) {
    const middle = (of: Map<number, Point>, axis: keyof Point) =>
      mean(members, (member) => of.get(member)?.[axis]) ?? 0;
    const towardsCentre = (axis: keyof Point) =>
      0.72 * middle(points, axis) + 0.28 * middle(centres, axis);
    const wanted = { x: towardsCentre('x'), y: towardsCentre('y') };
    const isTaken = (x: number) =>
      [...hubs.values()].some((hub) => Math.hypot(hub.x - x, hub.y - wanted.y) < 3 * radius);
    let step = 0;
    const xAt = () => wanted.x + (step % 2 ? 1 : -1) * Math.ceil(step / 2) * 3.2 * radius;
    while (step < 24 && isTaken(xAt())) step++;
    hubs.set(id, { x: xAt(), y: wanted.y });
  }
  return hubs;
}

export function layOutGraph(arrangement: Arrangement, box: Box): GraphLayout {
  const rings = ringsOf(arrangement);
  const columns = columnsFor(rings.length, box);
  const cell = {
    width: box.width / columns,
    height: box.height / Math.ceil(rings.length / columns),
  };
  const side = Math.min(cell.width, cell.height);
  const reach = Math.max(1, side / 2 - Math.min(18, side / 6));
  const points = new Map<number, Point>();
  const centres = new Map<number, Point>();
  let radius = Math.min(11, side / 9);
  rings.forEach((ring, index) => {
    const centre = {
      x: box.x + ((index % columns) + 0.5) * cell.width,
      y: box.y + (Math.floor(index / columns) + 0.5) * cell.height,
    };
    const straight = ring.length > 12 ? cell.width - side : 0;
    radius = Math.min(radius, (0.33 * (2 * straight + 2 * Math.PI * reach)) / ring.length);
    ring.forEach((activity, place) => {
      points.set(activity, onStadium(place / ring.length, centre, reach, straight));
      centres.set(activity, centre);
    });
  });
  radius = Math.max(1.5, radius);
  return { points, hubs: placeHubs(arrangement.objects, points, centres, radius), radius };
}
