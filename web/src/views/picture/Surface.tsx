import { createElement, useEffect, useId, useLayoutEffect, useRef, useState } from 'react';
import type { ReactElement } from 'react';
import { paint, paletteOf } from './canvas';
import type { Drawing } from './drawing';
import { svgElements, type Palette, type SvgElement } from './svg';

/** Past this much, updating a DOM costs more than painting pixels. */
const MAX_SVG_SHAPES = 200;
const MAX_SVG_PATH_LENGTH = 6000;

interface SurfaceProps {
  drawing: Drawing;
  magnify: number;
}

/** Shows a drawing: as SVG if it has few shapes, and on a canvas if many. */
export function Surface(props: SurfaceProps) {
  const shapes = [...props.drawing.backdrop, ...props.drawing.shapes];
  const isHeavy =
    shapes.length > MAX_SVG_SHAPES ||
    shapes.some((shape) => shape.type === 'path' && shape.d.length > MAX_SVG_PATH_LENGTH);
  // It never goes back, since the two draw text a little differently and would flicker.
  const [wasHeavy, setWasHeavy] = useState(false);
  if (isHeavy && !wasHeavy) setWasHeavy(true);
  return isHeavy || wasHeavy ? <CanvasSurface {...props} /> : <SvgSurface {...props} />;
}

function toReact({ tag, attributes, children }: SvgElement, key: number): ReactElement {
  const inside = typeof children === 'string' ? children : children?.map(toReact);
  return createElement(tag, { key, ...attributes }, inside);
}

function SvgSurface({ drawing, magnify }: SurfaceProps) {
  const prefix = useId().replace(/\W/g, '') + 'hatch';
  const { width, height } = drawing;
  return (
    <svg aria-hidden viewBox={`0 0 ${width} ${height}`} style={{ height: height * magnify }}>
      {svgElements(drawing, prefix).map(toReact)}
    </svg>
  );
}

function CanvasSurface({ drawing, magnify }: SurfaceProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = useRef<{ theme: number; colors: Palette }>(null);
  const theme = useThemeRevision();
  useLayoutEffect(() => {
    if (!canvas.current?.parentElement) return;
    if (palette.current?.theme !== theme) {
      palette.current = { theme, colors: paletteOf(canvas.current.parentElement) };
    }
    paint(canvas.current, drawing, palette.current.colors, magnify * devicePixelRatio);
  }, [drawing, magnify, theme]);
  return <canvas aria-hidden ref={canvas} style={{ height: drawing.height * magnify }} />;
}

/** Counts changes of theme and loads of fonts, which a canvas does not follow by itself. */
function useThemeRevision(): number {
  const [revision, setRevision] = useState(0);
  useEffect(() => {
    const bump = () => {
      setRevision((count) => count + 1);
    };
    const listening = new AbortController();
    const { signal } = listening;
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', bump, { signal });
    document.fonts.addEventListener('loadingdone', bump, { signal });
    const observer = new MutationObserver(bump);
    observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, []);
  return revision;
}
