// Where the time goes: the paper's three-part bars, one for each run that is being compared.
import { sum } from 'd3-array';
import type { RunResult } from '../../trace';
import { CORE_STATE_NAMES, CoreState, coreTimeAt, UNKNOWN_STATE } from '../../trace/gang';
import { drawLegend } from '../chart/legend';
import * as bars from '../chart/run-bars';
import { INK } from '../colors';
import { formatPercent, formatTime } from '../format';
import { Drawing, firstFitting } from '../picture/drawing';
import type { Scene } from '../view';
import { stateKeys, stateStyle } from './marks';

const BATCHES_TOP = 108;
const { Computing, BusyWaiting, Switching, Idle } = CoreState;

/** `times` are by core state. */
function partsOf(times: Partial<Record<number, number>>, format: (time: number) => string) {
  return [Computing, BusyWaiting, Switching, Idle, UNKNOWN_STATE].map((state): bars.Part => {
    const time = times[state] ?? 0;
    const label = `${CORE_STATE_NAMES[state]}: ${format(time)}`;
    return { time, style: stateStyle(state, INK), label };
  });
}

function batchBar(result: RunResult): bars.RunBar {
  if (typeof result.batch_time_s !== 'number') return { parts: [], note: 'stopped during warm-up' };
  const time = (key: string) => Number(result[key]) * 1e9;
  const times = {
    [Computing]: time('computing_s'),
    [BusyWaiting]: time('busy_waiting_s'),
    [Switching]: time('switching_s') - time('idle_s'),
    [Idle]: time('idle_s'),
  };
  const success = result.spin_success;
  const note = typeof success === 'number' ? `${formatPercent(success)} of busy waits succeed` : '';
  return { parts: partsOf(times, formatTime), note };
}

export function drawTimeBars(scene: Scene): Drawing {
  const { run, runs, cursor, width } = scene;
  const drawing = new Drawing(width, BATCHES_TOP + runs.length * bars.RUN_BAR_PITCH);

  const soFar = coreTimeAt(run, cursor);
  const share = (time: number) => formatPercent(time / Math.max(1, sum(soFar)));
  const headline = `So far ${share(soFar[Computing] ?? 0)} of the cores’ time is computing`;
  drawing.text(0, 9, headline);
  const box = { x: 0.5, y: 21, width: width - 1, height: bars.BAR_HEIGHT };
  bars.drawBar(drawing, box, partsOf(soFar, share));
  drawLegend(drawing, stateKeys(run, INK), 0, 54, width);

  const titles = ['The time for one batch, in the mean after warm-up', 'The time for one batch'];
  drawing.text(0, 88, firstFitting(titles, width));
  const totals = bars.drawRunBars(drawing, scene, BATCHES_TOP, batchBar);
  drawing.description = [headline, ...totals.map((total) => `${total} a batch`)].join('. ');
  return drawing;
}
