// Changes to a scenario's text that leave its comments and layout alone.
import { applyEdits, modify, parse, type JSONPath, type ParseError } from 'jsonc-parser';
import { isObject, type Nanoseconds } from '../../trace';

export type Path = JSONPath;
export type Entry = Record<string, unknown>;

const formattingOptions = { insertSpaces: true, tabSize: 2 };

function parseAsWritten(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  return errors.length === 0 ? value : undefined;
}

/** The engine reads keys in any letter case. */
export function entryOf(value: unknown): Entry {
  if (!isObject(value)) return {};
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key.toLowerCase(), item]));
}

/** Undefined unless the text is one sound JSON object. */
export function parseScenario(text: string): Entry | undefined {
  const value = parseAsWritten(text);
  return isObject(value) ? entryOf(value) : undefined;
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

/** The path with each key spelled as the text spells it, and the value there. */
function locate(text: string, path: Path) {
  let value = parseAsWritten(text);
  const spelled = path.map((step) => {
    const keys = isObject(value) ? Object.keys(value) : [];
    const key = keys.find((written) => written.toLowerCase() === step) ?? step;
    value = (value as Entry | undefined)?.[key];
    return key;
  });
  return { spelled, value };
}

/** Sets the value at `path`, or removes it if `value` is undefined. */
export function changed(text: string, path: Path, value: unknown): string {
  const { spelled, value: old } = locate(text, path);
  if (value === undefined && old === undefined) return text;
  // Formatting would spread a short line over several, so only what is new or nested gets it.
  const isSwap = old !== undefined && typeof value !== 'object';
  return applyEdits(text, modify(text, spelled, value, isSwap ? {} : { formattingOptions }));
}

/** Adds an entry to one of the scenario's lists. */
export function appended(text: string, key: string, entry: unknown): string {
  const { value } = locate(text, [key]);
  if (Array.isArray(value)) return changed(text, [key, value.length], entry);
  return changed(text, [key], [...listOf(value), entry]);
}

const UNITS = { h: 3600e9, min: 60e9, s: 1e9, ms: 1e6, us: 1e3, µs: 1e3, μs: 1e3, ns: 1 };

/** As a scenario writes it, such as "62.8ms". */
export function durationText(time: Nanoseconds): string {
  const unit = (['s', 'ms', 'us'] as const).find((name) => time >= UNITS[name]) ?? 'ns';
  return time === 0 ? '0s' : `${Math.round(time) / UNITS[unit]}${unit}`;
}

/** NaN if it is not a duration. This only places sliders: the engine has the last word. */
export function durationOf(text: unknown): Nanoseconds {
  const [, number, unit] = /^\s*([\d.e+-]+)\s*(\S+)\s*$/i.exec(String(text)) ?? [];
  return Number(number) * UNITS[unit?.toLowerCase() as keyof typeof UNITS];
}
