// The paper's Fig. 7: each core over time, in the colour of its kernel, with stalls in ink.
import { coreFrom, Doing, streamHistory } from '../../trace/stream';
import { runCache } from '../chart/cache';
import { drawLegend } from '../chart/legend';
import * as axis from '../chart/time-axis';
import { MUTED } from '../colors';
import { boxPath, contains, Drawing, timeAtX, type Shape, type Style } from '../picture/drawing';
import type { Scene } from '../view';
import { coreStyle, describeCore, kernelColor, STALL_KEY } from './marks';

const HEIGHT = 250;
const MOST_SAMPLES = 30_000;

const backdrops = runCache<Shape[]>();

function stateAt({ run }: Scene, core: number, time: number) {
  const { states } = streamHistory(run).lanes[core];
  const count = states.countUntil(time);
  return coreFrom(run, core, count ? states.at(count - 1) : undefined);
}

/** Sampled at even steps, so that each colour gets its true share of the picture. */
function lanesOf(scene: Scene, plot: axis.TimePlot): Shape[] {
  const { cores } = scene.run.info;
  const pitch = plot.height / cores;
  const step = Math.max(1, (plot.width * cores) / MOST_SAMPLES);
  const right = plot.scale(plot.known);
  const paths = new Map<string, { style: Style; d: string[] }>();
  for (let core = 0; core < cores; core++) {
    const at = (x: number) => stateAt(scene, core, timeAtX(plot, x + step / 2));
    for (let left = plot.x, x = left; left < right; left = x) {
      const state = at(left);
      const isSame = ({ doing, kernel }: typeof state) =>
        doing === state.doing && kernel === state.kernel;
      do x += step;
      while (x < right && isSame(at(x)));
      if (state.doing === Doing.Idle) continue;
      const style = coreStyle(state);
      const key = `${state.doing} ${style.fill}`;
      const path = paths.get(key) ?? { style, d: [] };
      const height = pitch > 6 ? pitch - 1 : pitch;
      path.d.push(boxPath(left, plot.y + core * pitch, Math.min(x, right) - left, height));
      paths.set(key, path);
    }
  }
  return Array.from(paths.values(), ({ style, d }) => ({ type: 'path', d: d.join(''), style }));
}

export function drawStreamTimeline(scene: Scene): Drawing {
  const { run } = scene;
  const { cores } = run.info;
  const drawing = new Drawing(scene.width, scene.height ?? HEIGHT);
  const plot = axis.timePlot(drawing, scene);
  const pitch = plot.height / cores;
  drawing.backdrop = backdrops(run, [plot.width, plot.height, plot.known, ...plot.range], () =>
    lanesOf(scene, plot),
  );
  for (let core = 0; core < cores; core += Math.ceil(13 / pitch)) {
    const style = { fill: MUTED, size: 10, anchor: 'end' } as const;
    drawing.text(plot.x - 6, plot.y + (core + 0.5) * pitch, String(core), style);
  }
  drawing.pick = (point) => {
    const time = timeAtX(plot, point.x);
    if (!contains(plot, point) || time >= plot.known) return undefined;
    const core = Math.min(cores - 1, Math.floor((point.y - plot.y) / pitch));
    const box = { x: point.x, y: plot.y + core * pitch, width: 0, height: pitch };
    return {
      ...box,
      target: { kind: 'core', core },
      label: describeCore(stateAt(scene, core, time)),
    };
  };
  axis.veilFuture(drawing, plot, scene);
  axis.drawCursorLine(drawing, plot, scene.cursor.time);
  axis.drawTimeAxis(drawing, plot);
  const keys = streamHistory(run).kernels.map((kernel) => ({
    label: kernel.name,
    style: { fill: kernelColor(kernel) },
  }));
  drawing.text(0, 10, 'Core', { bold: true });
  drawLegend(drawing, [STALL_KEY, ...keys], plot.x + 6, 10, scene.width - 52);
  drawing.description = 'Each core over time, in the colour of its kernel, with stalls marked.';
  return drawing;
}
