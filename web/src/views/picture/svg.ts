import { SURFACE, type Color } from '../colors';
import { rounded, TEXT_SIZE, type Drawing, type Shape } from './drawing';

export const HATCH_SPACING = 5;
export const HALO_WIDTH = 3;
/** From the middle of a line of text to its baseline, in ems. */
export const BASELINE = 0.35;

/** Turns the theme's tokens into what a file or a canvas understands. */
export interface Palette {
  font: string;
  resolve: (color: Color) => string;
}

type Attributes = Record<string, string | number | undefined>;

export interface SvgElement {
  tag: string;
  /** Named as in React; `toSvg` spells them as SVG does. */
  attributes: Attributes;
  children?: string | SvgElement[];
}

/** `prefix` keeps the ids of one picture apart from those of others on the page. */
export function svgElements(
  drawing: Drawing,
  prefix: string,
  resolve: Palette['resolve'] = (color) => color,
): SvgElement[] {
  const hatches: Color[] = [];
  const fillOf = ({ style }: Shape) => {
    if (!style.fill) return 'none';
    if (!style.hatched) return resolve(style.fill);
    if (!hatches.includes(style.fill)) hatches.push(style.fill);
    return `url(#${prefix}${hatches.indexOf(style.fill)})`;
  };
  const shapes = [...drawing.backdrop, ...drawing.shapes].map((shape) =>
    toElement(shape, fillOf(shape), resolve),
  );
  const patterns = hatches.map((color, index) =>
    hatchPattern(prefix + String(index), resolve(color)),
  );
  return [{ tag: 'defs', attributes: {}, children: patterns }, ...shapes];
}

function hatchPattern(id: string, fill: string): SvgElement {
  const size = { width: HATCH_SPACING, height: HATCH_SPACING };
  return {
    tag: 'pattern',
    attributes: { id, ...size, patternUnits: 'userSpaceOnUse', patternTransform: 'rotate(45)' },
    children: [{ tag: 'rect', attributes: { ...size, width: 1.2, fill } }],
  };
}

function toElement(shape: Shape, fill: string, resolve: Palette['resolve']): SvgElement {
  const { style } = shape;
  const attributes: Attributes = {
    fill,
    fillOpacity: style.tint,
    stroke: style.stroke && resolve(style.stroke),
    strokeWidth: style.strokeWidth,
    strokeDasharray: style.dash?.join(' '),
    opacity: style.opacity,
  };
  if (shape.type === 'path') {
    attributes.d = shape.d;
    return { tag: 'path', attributes };
  }
  if (shape.type === 'rect') {
    attributes.x = rounded(shape.box.x);
    attributes.y = rounded(shape.box.y);
    attributes.width = rounded(shape.box.width);
    attributes.height = rounded(shape.box.height);
    attributes.rx = shape.radius || undefined;
    return { tag: 'rect', attributes };
  }
  const { size = TEXT_SIZE, bold, anchor, halo } = shape.style;
  attributes.x = rounded(shape.x);
  attributes.y = rounded(shape.y + size * BASELINE);
  attributes.fontSize = size;
  attributes.fontWeight = bold ? 600 : undefined;
  attributes.textAnchor = anchor;
  if (halo) {
    attributes.stroke = resolve(SURFACE);
    attributes.strokeWidth = HALO_WIDTH;
    attributes.strokeLinejoin = 'round';
    attributes.paintOrder = 'stroke';
  }
  return { tag: 'text', attributes, children: shape.text };
}

/** A standalone file, with its background. */
export function toSvg(drawing: Drawing, { font, resolve }: Palette): string {
  const size = { width: rounded(drawing.width), height: rounded(drawing.height) };
  return markup({
    tag: 'svg',
    attributes: {
      xmlns: 'http://www.w3.org/2000/svg',
      ...size,
      viewBox: `0 0 ${size.width} ${size.height}`,
      fontFamily: font,
      role: 'img',
    },
    children: [
      { tag: 'desc', attributes: {}, children: drawing.description },
      { tag: 'rect', attributes: { ...size, fill: resolve(SURFACE) } },
      ...svgElements(drawing, 'hatch', resolve),
    ],
  });
}

function markup({ tag, attributes, children = '' }: SvgElement): string {
  const listed = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${svgName(name)}="${escapeXml(String(value))}"`);
  const inside = typeof children === 'string' ? escapeXml(children) : children.map(markup).join('');
  return `<${tag}${listed.join('')}>${inside}</${tag}>\n`;
}

function svgName(name: string): string {
  if (name === 'viewBox' || name.startsWith('pattern')) return name;
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

// XML cannot hold control characters at all, even escaped.
function escapeXml(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
    .replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}
