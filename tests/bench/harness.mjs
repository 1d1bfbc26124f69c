// Timing by turns, and tables of what came out. Single timings on a shared machine can differ by a
// factor of two, so contenders take turns and are compared round by round.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { median, quantile } from 'd3-array';

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 7);

export async function output(program, args, options = {}) {
  const running = promisify(execFile)(program, args, { timeout: 600_000, ...options });
  running.child.stdin.end(options.input);
  return (await running).stdout;
}

/** Runs each function once a round, starting with another each time. Returns lists by name. */
export async function byTurns(contenders, rounds = ROUNDS) {
  const entries = Object.entries(contenders).filter(([, run]) => run);
  const results = Object.fromEntries(entries.map(([name]) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < entries.length; turn++) {
      const [name, run] = entries[(round + turn) % entries.length];
      results[name].push(await run());
    }
  }
  return results;
}

/** The median of the ratios within each round. */
export const ratio = (over, under) => median(over, (value, round) => value / under[round]);

/** The median, and half the interquartile range as a share of it. */
export function summary(values, scale = 1000, unit = 'ms') {
  const middle = median(values);
  const spread = (quantile(values, 0.75) - quantile(values, 0.25)) / 2 / middle;
  return `${Number((middle * scale).toPrecision(4))} ${unit} ± ${(100 * spread).toFixed(0)}%`;
}

export function printTable(title, rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (row) => row.map((cell, column) => cell.padEnd(widths[column])).join('  ');
  console.log(`\n${title}\n${rows.map((row) => `  ${line(row).trimEnd()}`).join('\n')}`);
}

export const verdicts = [];

function judge(measure, value, relation, target, met) {
  verdicts.push([
    measure,
    value.toFixed(3),
    `${relation} ${Number(target.toFixed(3))}`,
    met ? 'met' : 'MISSED',
  ]);
}

export const atMost = (measure, value, target) =>
  judge(measure, value, '≤', target, value <= target);
export const atLeast = (measure, value, target) =>
  judge(measure, value, '≥', target, value >= target);
