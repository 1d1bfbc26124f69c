import { paint, paletteOf } from './canvas';
import type { Drawing } from './drawing';
import { toSvg } from './svg';

const PNG_SCALE = 3;

/** What each picture on the page shows at present. */
export const drawings = new WeakMap<Element, Drawing>();

/** The first picture inside `container`, as it stands, in the present theme. */
export async function exportPicture(container: Element, format: 'svg' | 'png'): Promise<Blob> {
  const element = container.closest('.picture') ?? container.querySelector('.picture');
  const drawing = element && drawings.get(element);
  if (!drawing) throw new Error('There is no picture here to save.');
  const palette = paletteOf(element);
  if (format === 'svg') return new Blob([toSvg(drawing, palette)], { type: 'image/svg+xml' });

  const canvas = document.createElement('canvas');
  paint(canvas, drawing, palette, PNG_SCALE);
  const blob = await new Promise<Blob | null>((resolve) => {
    canvas.toBlob(resolve);
  });
  if (!blob) throw new Error('The picture is too large for a PNG. Save it as SVG.');
  return blob;
}
