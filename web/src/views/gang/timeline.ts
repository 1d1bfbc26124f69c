// What each core does over time.
import { gangHistory, stretches, type Stretch } from '../../trace/gang';
import { drawLegend } from '../chart/legend';
import { drawCursorLine, drawTimeAxis, timePlot, veilFuture } from '../chart/time-axis';
import { MUTED, SUNKEN } from '../colors';
import { boxPath, contains, Drawing, timeAtX, type Style } from '../picture/drawing';
import type { Scene, TimeRange } from '../view';
import { describeCore, lookOf, stateKeys, stateStyle, PANEL_HEIGHT } from './marks';

/** A whole run is far too dense to read, so unless it is zoomed it turns pages of so many quanta. */
const QUANTA_ON_A_PAGE = 3;
const MOST_LANES = 100;

function pageAt({ run, cursor }: Scene): TimeRange {
  const length = Math.max(1, QUANTA_ON_A_PAGE * run.quantum);
  const from = Math.floor(Math.min(cursor.time, run.end) / length) * length;
  return [from, from + length];
}

export function drawGangTimeline(scene: Scene): Drawing {
  const { run } = scene;
  const drawing = new Drawing(scene.width, scene.height ?? PANEL_HEIGHT);
  const plot = timePlot(drawing, { ...scene, zoom: scene.zoom ?? pageAt(scene) });
  const lanes = gangHistory(run).lanes.slice(0, MOST_LANES);
  const pitch = plot.height / lanes.length;
  const height = pitch > 6 ? pitch - 2 : pitch;
  const [from, until] = plot.range;
  const grain = ((until - from) / plot.width) * Math.max(0.7, lanes.length / 25);
  const labelEvery = Math.ceil(13 / pitch);

  const paths = new Map<string, { style: Style; d: string }>();
  const add = (stretch: Stretch, y: number) => {
    const { color, opacity } = lookOf(scene, stretch.activity, stretch.event);
    const key = `${stretch.state} ${color} ${opacity}`;
    const path = paths.get(key) ?? {
      style: { ...stateStyle(stretch.state, color), opacity },
      d: '',
    };
    const x = plot.scale(stretch.from);
    path.d += boxPath(x, y, plot.scale(stretch.until) - x, height);
    paths.set(key, path);
  };
  lanes.forEach((lane, core) => {
    const y = plot.y + core * pitch;
    if (plot.known < until) drawing.rect({ ...plot, y, height }, { fill: SUNKEN, tint: 0.5 });
    for (const stretch of stretches(
      run,
      lane,
      'states',
      [from, Math.min(until, plot.known)],
      grain,
    ))
      add(stretch, y);
    if (core % labelEvery === 0)
      drawing.text(plot.x - 6, y + height / 2, String(core), { fill: MUTED, anchor: 'end' });
  });
  for (const { d, style } of paths.values()) drawing.path(d, style);

  drawing.pick = (point) => {
    const core = Math.floor((point.y - plot.y) / pitch);
    const lane = lanes[core];
    const time = timeAtX(plot, point.x);
    if (!lane || !contains(plot, point) || time >= plot.known) return undefined;
    const [stretch] = stretches(run, lane, 'states', [time, time + 1], 1);
    const box = { x: point.x, y: plot.y + core * pitch, width: 1, height };
    return (
      stretch && { ...box, target: null, label: describeCore(run, core, stretch, stretch.event) }
    );
  };
  veilFuture(drawing, plot, scene);
  drawCursorLine(drawing, plot, scene.cursor.time);
  drawTimeAxis(drawing, plot);
  drawing.text(0, 10, 'core', { fill: MUTED });
  drawLegend(drawing, stateKeys(run, MUTED), plot.x + 6, 10, scene.width - 70);
  drawing.description = 'Each core over time, in the colour of the gang that it serves.';
  return drawing;
}
