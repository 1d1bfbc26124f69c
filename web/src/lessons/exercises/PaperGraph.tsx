import { useId } from 'react';

export interface PaperTask {
  name: string;
  time?: number;
  after?: string[];
}

interface Props {
  tasks: PaperTask[];
  marked: (name: string) => boolean;
  /** Small print under a task's name. */
  note: (task: PaperTask) => string;
  /** Without it the graph is only a picture. */
  onPick?: (name: string) => void;
}

const WIDTH = 300;
const ROW = 76;
const RADIUS = 22;

/** Puts each task one row below its deepest predecessor. Tasks come after their predecessors. */
function layOut(tasks: PaperTask[]) {
  const depths = new Map<string, number>();
  const rows: string[][] = [];
  for (const { name, after = [] } of tasks) {
    const depth = Math.max(-1, ...after.map((other) => depths.get(other) ?? 0)) + 1;
    depths.set(name, depth);
    (rows[depth] ??= []).push(name);
  }
  const places = rows.flatMap((row, depth) =>
    row.map(
      (name, at) =>
        [name, { x: (WIDTH * (at + 0.5)) / row.length, y: RADIUS + depth * ROW }] as const,
    ),
  );
  return { places: new Map(places), height: (rows.length - 1) * ROW + 2 * RADIUS };
}

/** A task graph whose tasks are buttons. */
export function PaperGraph({ tasks, marked, note, onPick }: Props) {
  const arrow = useId();
  const { places, height } = layOut(tasks);
  const at = (name: string) => places.get(name) ?? { x: 0, y: 0 };

  const edge = (from: string, to: string) => {
    const [start, end] = [at(from), at(to)];
    const short = (RADIUS + 2) / Math.hypot(end.x - start.x, end.y - start.y);
    return (
      <line
        key={`${from} ${to}`}
        x1={start.x}
        y1={start.y}
        x2={end.x - (end.x - start.x) * short}
        y2={end.y - (end.y - start.y) * short}
        markerEnd={`url(#${arrow})`}
      />
    );
  };

  return (
    <div
      className="paper-graph"
      role="group"
      aria-label="Task graph"
      style={{ width: WIDTH, height }}
    >
      <svg width={WIDTH} height={height} aria-hidden="true">
        <marker
          id={arrow}
          viewBox="0 0 8 8"
          refX={8}
          refY={4}
          markerWidth={6}
          markerHeight={6}
          orient="auto"
        >
          <path d="M0 0 8 4 0 8Z" />
        </marker>
        {tasks.flatMap(({ name, after = [] }) => after.map((other) => edge(other, name)))}
      </svg>
      {tasks.map((task) => (
        <button
          key={task.name}
          type="button"
          className="paper-task"
          aria-pressed={marked(task.name)}
          disabled={!onPick}
          data-task={task.name}
          style={{
            left: at(task.name).x,
            top: at(task.name).y,
            width: 2 * RADIUS,
            height: 2 * RADIUS,
          }}
          onClick={() => {
            onPick?.(task.name);
          }}
        >
          <b>{task.name}</b> <small>{note(task)}</small>
        </button>
      ))}
    </div>
  );
}
