import { scaleLinear, scaleLog } from 'd3-scale';
import type { ReactNode } from 'react';
import type { Sweep } from './useSweep';

export interface Curve {
  name: string;
  /** A value for each x. */
  values: number[];
  /** Colours belong to jobs, so lines are told apart by their strokes. */
  stroke: 'solid' | 'dashed' | 'dotted';
}

interface Props {
  x: { label: string; values: number[]; ticks: number[]; log?: boolean };
  yLabel: string;
  sweep: Sweep;
  draw: (results: NonNullable<Sweep['results']>) => { curves: Curve[]; finding: ReactNode };
}

const DASHES = { solid: undefined, dashed: '7 4', dotted: '1.5 4' };

/** Lines through a sweep's results. Coordinates are percentages, so it fits any width. */
export function Curves({ x, yLabel, sweep, draw }: Props) {
  const { curves, finding } = sweep.results
    ? draw(sweep.results)
    : { curves: [], finding: sweep.error };
  const across = (x.log ? scaleLog() : scaleLinear())
    .domain([x.values[0], x.values[x.values.length - 1]])
    .range([0, 100]);
  const up = scaleLinear(
    [0, Math.max(1, ...curves.flatMap(({ values }) => values))],
    [100, 0],
  ).nice(5);

  return (
    <figure className="experiment">
      <div className="card curves" aria-busy={!sweep.results}>
        <div className="actions hint">
          <span>{yLabel}</span>
          {curves.map(({ name, stroke }) => (
            <span key={name}>
              <svg width={26} height={8} aria-hidden="true">
                <path className="curve" d="M1 4H25" strokeDasharray={DASHES[stroke]} />
              </svg>{' '}
              {name}
            </span>
          ))}
        </div>
        <svg
          className="plot"
          role="img"
          aria-label={`${yLabel} against ${x.label}; the caption gives the figures`}
        >
          {sweep.results &&
            up.ticks(5).map((tick) => (
              <g key={tick}>
                <line x1={0} x2="100%" y1={`${up(tick)}%`} y2={`${up(tick)}%`} />
                <text x={-8} y={`${up(tick)}%`} dy={4} textAnchor="end">
                  {tick}
                </text>
              </g>
            ))}
          {x.ticks.map((tick) => (
            <text key={tick} x={`${across(tick)}%`} y="100%" dy={18} textAnchor="middle">
              {tick}
            </text>
          ))}
          <text x="50%" y="100%" dy={36} textAnchor="middle">
            {x.label}
          </text>
          <svg viewBox="0 0 100 100" preserveAspectRatio="none">
            {curves.map(({ name, values, stroke }) => (
              <polyline
                key={name}
                className="curve"
                strokeDasharray={DASHES[stroke]}
                points={values.map((value, at) => `${across(x.values[at])},${up(value)}`).join(' ')}
              />
            ))}
          </svg>
        </svg>
      </div>
      <figcaption aria-busy={!sweep.results}>{finding}</figcaption>
    </figure>
  );
}
