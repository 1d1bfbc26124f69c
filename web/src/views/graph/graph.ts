// A job's task graph as it unfolds: a box for each frame, with a dot for each of its strands.
import { rollups } from 'd3-array';
import * as trace from '../../trace';
import { criticalPathOf, lastStrand, taskGraphOf } from '../../trace/task-graph';
import type { CriticalPath, GraphFrame, Strand, TaskGraph } from '../../trace/task-graph';
import { runCache } from '../chart/cache';
import { drawLegend, type Key } from '../chart/legend';
import { INK, LINE, LINE_STRONG, MUTED, SUNKEN, SURFACE, type Color } from '../colors';
import { counted, formatNumber, formatTime } from '../format';
import { featuredJob, jobTitle } from '../jobs';
import { drawRing, fittedLabel, frameTarget } from '../machine/frames';
import {
  centerOf,
  Drawing,
  firstFitting,
  pair,
  textWidth,
  truncated,
  type Point,
  type Style,
} from '../picture/drawing';
import { isMarked, type Scene } from '../view';
import { DOT_PITCH, layOutGraph, subtreeSizes, type GraphNode } from './layout';

const HEIGHT = 272;
const DOT_RADIUS = 6;
const FUTURE_OPACITY = 0.3;
const CRITICAL: Style = { stroke: INK, strokeWidth: 2.4 };
const RETURN_DASH = [3, 2];

/** Dark enough for white figures, with neighbouring cores far apart in hue. */
function workerColor(core: number): Color {
  return `hsl(${Math.round(265 + core * 137.5) % 360}, 52%, ${core % 2 ? 36 : 42}%)`;
}

interface Picture {
  drawing: Drawing;
  scene: Scene;
  path: CriticalPath | undefined;
  bundles: Map<GraphNode, Strand[]>;
}

const analyses = runCache<{ sizes: Map<GraphFrame, number>; path: CriticalPath | undefined }>();
const layouts = runCache<{ nodes: GraphNode[]; bundles: Map<GraphNode, Strand[]> }>();

/** An even sample of the strands with which the frames of a bundle begin. */
function sampleStrands(node: GraphNode, sizes: Map<GraphFrame, number>): Strand[] {
  const stride = Math.ceil(node.size / 64);
  const strands: Strand[] = [];
  const pending = [...node.frames];
  let skip = 0;
  for (let frame = pending.pop(); frame; frame = pending.pop()) {
    const size = sizes.get(frame) ?? 1;
    if (size <= skip) {
      skip -= size;
      continue;
    }
    if (skip === 0) strands.push(frame.strands[0]);
    skip = (skip || stride) - 1;
    for (const child of frame.children) pending.push(child);
  }
  return strands;
}

function dotOf(node: GraphNode, strand: Strand): Point {
  const { x } = centerOf(node);
  const index = node.strands.includes(strand)
    ? node.strands.indexOf(strand)
    : node.strands.length - 1;
  return {
    x: x + (index - (node.strands.length - 1) / 2) * DOT_PITCH,
    y: node.y + node.height - 9,
  };
}

function opacityOf({ cursor, hideFuture }: Scene, event: number): number {
  return event < cursor.index ? 1 : hideFuture ? 0 : FUTURE_OPACITY;
}

function drawEdge(
  picture: Picture,
  from: Point,
  to: Point,
  opacity: number,
  style: Style,
  isCritical: boolean,
) {
  if (opacity === 0) return;
  const y = (from.y + to.y) / 2;
  const d = `M${pair(from)}C${pair({ x: from.x, y })} ${pair({ x: to.x, y })} ${pair(to)}`;
  picture.drawing.path(
    d,
    isCritical ? { ...style, ...CRITICAL, opacity, mark: 'critical' } : { ...style, opacity },
  );
}

function drawEdges(picture: Picture, node: GraphNode): void {
  const { scene, path } = picture;
  const under = (strand: Strand) => ({ x: dotOf(node, strand).x, y: node.y + node.height });
  for (const child of node.children) {
    const [first] = child.frames;
    const isCritical = child.frames.some((frame) => path?.strands.has(frame.strands[0]));
    const spawner = first.strands[0].after ?? node.strands[0];
    const joiner =
      node.strands.find((strand) => strand.joins.includes(first)) ??
      node.strands[node.strands.length - 1];
    const middle = centerOf(child).x;
    const reach = Math.max(4, ((child.strands.length - 1) * DOT_PITCH) / 2);
    const returned = child.frames[child.frames.length - 1].returned;
    drawEdge(
      picture,
      under(spawner),
      { x: middle - reach, y: child.y },
      opacityOf(scene, first.event),
      { stroke: MUTED },
      isCritical,
    );
    if (returned === Infinity) continue;
    const style = { stroke: LINE_STRONG, dash: RETURN_DASH };
    drawEdge(
      picture,
      { x: middle + reach, y: child.y },
      under(joiner),
      opacityOf(scene, returned),
      style,
      isCritical,
    );
  }
}

function drawStrands({ drawing, scene, path }: Picture, node: GraphNode, opacity: number): void {
  node.strands.forEach((strand, index) => {
    const before = node.strands[index - 1] as Strand | undefined;
    if (!before) return;
    const isCritical =
      path?.strands.has(before) && path.strands.get(strand)?.frame === strand.frame;
    drawing.line(dotOf(node, before), dotOf(node, strand), {
      ...(isCritical ? CRITICAL : { stroke: MUTED }),
      opacity,
    });
  });
  for (const strand of node.strands) {
    const { x, y } = dotOf(node, strand);
    const hasRun = strand.start < scene.cursor.index;
    if (!hasRun && scene.hideFuture && (strand.after?.start ?? 0) >= scene.cursor.index) continue;
    const dot = {
      x: x - DOT_RADIUS,
      y: y - DOT_RADIUS,
      width: 2 * DOT_RADIUS,
      height: 2 * DOT_RADIUS,
    };
    const outline = path?.strands.has(strand)
      ? { stroke: INK, strokeWidth: 1.75 }
      : { stroke: hasRun ? undefined : MUTED };
    const fill = hasRun ? workerColor(strand.core) : SURFACE;
    drawing.rect(
      dot,
      { ...outline, fill, opacity, mark: hasRun ? 'strand' : undefined },
      DOT_RADIUS,
    );
    if (!hasRun) continue;
    drawing.text(x, y, String(strand.core), {
      fill: 'white',
      size: strand.core > 99 ? 6 : 8,
      anchor: 'middle',
      bold: true,
    });
    if (isMarked(scene, { kind: 'core', core: strand.core })) drawRing(drawing, dot, DOT_RADIUS);
  }
}

/** A bar of the cores that have run the bundle's frames so far, and their number. */
function drawBundle({ drawing, scene, bundles }: Picture, node: GraphNode, opacity: number): void {
  const strands = bundles.get(node) ?? [];
  const begun = strands.filter((strand) => strand.start < scene.cursor.index);
  const bar = { x: node.x + 4, y: node.y + node.height - 7, width: node.width - 8, height: 4 };
  drawing.rect(bar, { fill: LINE, opacity });
  let x = bar.x;
  for (const [core, count] of rollups(
    begun,
    (some) => some.length,
    (strand) => strand.core,
  )) {
    const width = (bar.width * count) / strands.length;
    drawing.rect({ ...bar, x, width }, { fill: workerColor(core), mark: 'strand' });
    x += width;
  }
  const more = node.size - (node.frames.length === 1 ? 1 : 0);
  const count = firstFitting(
    [`+${formatNumber(more)}`, `+${Math.round(more / 1000)}k`],
    node.width,
    8.5,
  );
  if (!scene.hideFuture)
    drawing.text(centerOf(node).x, node.y + 18, count, {
      fill: MUTED,
      size: 8.5,
      anchor: 'middle',
      opacity,
    });
}

function describeNode({ run, hideFuture }: Scene, node: GraphNode): string {
  const [frame] = node.frames;
  if (node.frames.length > 1) return `${formatNumber(node.frames.length)} more children`;
  const label = trace.frameLabel(run, frame.event);
  if (hideFuture) return label;
  if (!node.strands.length)
    return `${label}, with ${counted(node.size - 1, 'frame')} below it. Select it to open it`;
  const cores = [
    ...new Set(frame.strands.filter(({ start }) => start < Infinity).map(({ core }) => core)),
  ];
  return `${label}: ${counted(frame.strands.length, 'strand')}, run by core ${cores.slice(0, 8).join(', then ')}`;
}

function drawNode(picture: Picture, node: GraphNode, marked: Set<GraphFrame>): void {
  const { drawing, scene, path } = picture;
  const [frame] = node.frames;
  const opacity = opacityOf(scene, frame.event);
  if (opacity === 0) return;
  const isBundle = node.strands.length === 0;
  const isCritical = isBundle && node.frames.some((one) => path?.strands.has(lastStrand(one)));
  const isLive = frame.event < scene.cursor.index && frame.returned >= scene.cursor.index;
  const outline = isCritical
    ? { stroke: INK, strokeWidth: 1.75 }
    : { stroke: isLive ? MUTED : LINE_STRONG };
  if (isBundle)
    drawing.rect({ ...node, x: node.x + 2, y: node.y + 2.5 }, { stroke: LINE_STRONG, opacity }, 6);
  drawing.rect(node, { fill: SURFACE }, 6);
  drawing.rect(node, { ...outline, fill: isLive ? SURFACE : SUNKEN, opacity }, 6);
  const label =
    node.frames.length > 1 ? '…' : fittedLabel(scene.run, frame.event, node.width - 2, 9.5);
  drawing.text(centerOf(node).x, node.y + 8, label, { size: 9.5, anchor: 'middle', opacity });
  if (isBundle) drawBundle(picture, node, opacity);
  else drawStrands(picture, node, opacity);

  const holdsMarked = isBundle
    ? node.frames.some((one) => marked.has(one))
    : isMarked(scene, frameTarget(scene.run, frame.event));
  if (holdsMarked) drawRing(drawing, node, 6);
  const { x, y, width, height } = node;
  drawing.region(
    { x, y, width, height },
    frameTarget(scene.run, frame.event),
    describeNode(scene, node),
  );
}

function frameOf(scene: Scene, graph: TaskGraph, job: number, target: Scene['selection']) {
  const isHere = target?.kind === 'frame' && target.run === scene.run && target.job === job;
  return isHere ? graph.byId.get(target.frame) : undefined;
}

function summarize(scene: Scene, job: number, path: CriticalPath | undefined): string {
  if (scene.hideFuture) return '';
  if (!path) return 'Only part of the job was traced in detail, so its critical path is not known.';
  if (path.span === 0) return `The critical path has ${counted(path.strands.size, 'strand')}.`;
  // Such a job's other edges are counters, which no frame event shows.
  if (scene.run.job(job)?.workload === 'graph')
    return 'Each node hangs from the predecessor that finished last.';
  return `Work ${formatTime(path.work)}, span ${formatTime(path.span)}, parallelism ${formatNumber(path.work / path.span)}`;
}

export function drawGraph(scene: Scene): Drawing {
  const { run } = scene;
  const drawing = new Drawing(scene.width, scene.height ?? HEIGHT);
  const job = featuredJob(scene);
  const title = truncated(`Task graph of ${jobTitle(run, job)}`, scene.width * 0.5);
  drawing.text(0, 10, title, { bold: true });
  const graph = taskGraphOf(run, job);
  if (!graph?.roots.length) {
    drawing.description = 'This trace has no frame detail for the job.';
    drawing.text(scene.width / 2, drawing.height / 2, drawing.description, {
      fill: MUTED,
      anchor: 'middle',
    });
    return drawing;
  }

  const analysis = analyses(run, [job], () => ({
    sizes: subtreeSizes(graph),
    path: criticalPathOf(run, graph),
  }));
  const selected = frameOf(scene, graph, job, scene.selection);
  const room = { x: 3, y: 26, width: scene.width - 8, height: drawing.height - 48 };
  const { nodes, bundles } = layouts(run, [job, selected, room.width, room.height], () => {
    const placed = layOutGraph(graph, analysis.sizes, room, selected);
    const folded = placed.filter((node) => !node.strands.length);
    return {
      nodes: placed,
      bundles: new Map(folded.map((node) => [node, sampleStrands(node, analysis.sizes)])),
    };
  });
  const marked = new Set<GraphFrame>();
  for (let frame = frameOf(scene, graph, job, scene.hover) ?? selected; frame; frame = frame.parent)
    marked.add(frame);

  const picture = { drawing, scene, bundles, path: scene.hideFuture ? undefined : analysis.path };
  for (const node of nodes) drawEdges(picture, node);
  for (const node of nodes) drawNode(picture, node, marked);

  const keys: Key[] = [
    ...(picture.path ? [{ label: 'critical path', line: true, style: CRITICAL }] : []),
    { label: 'strand, with its core', style: { fill: workerColor(0) } },
    { label: 'spawn or call', line: true, style: { stroke: MUTED } },
    { label: 'return', line: true, style: { stroke: MUTED, dash: RETURN_DASH } },
  ];
  drawLegend(drawing, keys, textWidth(title) + 14, 10, scene.width);
  const summary = summarize(scene, job, analysis.path);
  drawing.text(0, drawing.height - 7, truncated(summary, scene.width), { fill: MUTED });
  drawing.description = `${title}. ${summary}`;
  return drawing;
}
