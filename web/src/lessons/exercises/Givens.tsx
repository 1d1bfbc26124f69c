import type { Exercise } from './exercise';

export function Lines({ lines }: { lines: string[] }) {
  return (
    <ul className="lines">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

/** What a picture shows, for whoever cannot see it. */
export function GivensInWords({ exercise }: { exercise: Exercise }) {
  return (
    <details>
      <summary>The graph in words</summary>
      <Lines lines={exercise.givens} />
    </details>
  );
}
