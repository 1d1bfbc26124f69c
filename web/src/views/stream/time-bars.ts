// The paper's Fig. 6: where the cores' time went, with a bar for each run that is being compared.
import { drawLegend } from '../chart/legend';
import { INK, jobColor, MUTED } from '../colors';
import { formatNumber, formatPercent, formatTime } from '../format';
import { Drawing, textWidth, truncated } from '../picture/drawing';
import type { Scene } from '../view';

const BAR = 18;
const ROW = 44;
const PARTS = [
  { key: 'application_share', label: 'application', style: { fill: jobColor(0) } },
  { key: 'queue_share', label: 'queues', style: { fill: MUTED, hatched: true } },
  { key: 'scheduler_share', label: 'scheduler', style: { fill: MUTED, tint: 0.25 } },
  { key: 'stall_share', label: 'stall', style: { fill: INK } },
];

export function drawStreamTime({ run, runs, cursor, width, hideFuture }: Scene): Drawing {
  const drawing = new Drawing(width, 26 + runs.length * ROW);
  drawLegend(drawing, PARTS, 0, 9, width);
  drawing.description = 'Where the cores’ time went';
  const longest = Math.max(1, ...runs.map(({ end }) => end));
  runs.forEach((each, row) => {
    const y = 34 + row * ROW;
    const { title, name } = each.info.scheduler;
    const result = hideFuture && cursor.time < each.end ? undefined : each.result;
    const note = result
      ? `${formatNumber(Number(result.mean_threads))} threads, ${Number(result.peak_threads)} at most`
      : 'known when the run ends';
    const label = truncated(title ?? name, width - textWidth(note) - 12);
    drawing.text(0, y, label, { bold: each === run, fill: each === run ? INK : MUTED });
    drawing.text(width, y, note, { fill: MUTED, anchor: 'end' });
    if (!result) return;
    let x = 0;
    for (const part of PARTS) {
      const share = Number(result[part.key]);
      const box = { x, y: y + 9, width: ((width - 62) * share * each.end) / longest, height: BAR };
      drawing.rect(box, { ...part.style, mark: part.label });
      drawing.region(box, null, `${part.label}: ${formatPercent(share, 1)}`);
      x += box.width;
    }
    drawing.text(x + 7, y + 9 + BAR / 2, formatTime(each.end), { bold: true });
    drawing.description += `. ${title ?? name} takes ${formatTime(each.end)}`;
  });
  return drawing;
}
