import { listOf, type SheetProps, textOf } from './exercise';
import { GivensInWords } from './Givens';
import { PaperGraph, type PaperTask } from './PaperGraph';

/** Tapping a task adds it to the last step, and a step that is full opens the next. */
export function GreedySheet({ exercise, answer, onChange }: SheetProps) {
  const { cores, tasks } = exercise.problem as { cores: number; tasks: PaperTask[] };
  const saved = listOf(answer.steps).map((step) => listOf(step).map(textOf));
  const steps = (saved.at(-1)?.length ?? cores) >= cores ? [...saved, []] : saved;
  const [earlier, open] = [steps.slice(0, -1), steps.at(-1) ?? []];
  const stepOf = (name: string) => steps.findIndex((step) => step.includes(name)) + 1;
  const complete = tasks.every(({ name }) => stepOf(name) > 0);

  const undo = () => {
    const [kept, last] =
      open.length > 0 ? [earlier, open] : [earlier.slice(0, -1), earlier.at(-1) ?? []];
    const endedEarly = last !== open && last.length < cores;
    onChange({ steps: [...kept, endedEarly ? last : last.slice(0, -1)] });
  };

  return (
    <div className="sheet-columns">
      <PaperGraph
        tasks={tasks}
        marked={(name) => stepOf(name) > 0}
        note={({ name }) => (stepOf(name) > 0 ? `#${stepOf(name)}` : '')}
        onPick={(name) => {
          if (stepOf(name) === 0) onChange({ steps: [...earlier, [...open, name]] });
        }}
      />
      <div className="stack">
        <p className="hint">
          Tap the tasks that run in each step. End a step early to leave a core idle.
        </p>
        <ol className="schedule" aria-label="Your schedule">
          {(complete && open.length === 0 ? earlier : steps).map((step, index) => (
            <li key={index} aria-current={step === open && !complete ? 'step' : undefined}>
              Step {index + 1}
              {Array.from({ length: Math.max(cores, step.length) }, (_, core) => (
                <span key={core} className={step[core] ? 'slot filled' : 'slot'}>
                  {step[core] ?? (step === open && !complete ? '' : 'idle')}
                </span>
              ))}
            </li>
          ))}
        </ol>
        <div className="actions">
          <button
            type="button"
            className="button"
            disabled={open.length === 0 || complete}
            onClick={() => onChange({ steps: [...steps, []] })}
          >
            End step
          </button>
          <button
            type="button"
            className="button"
            disabled={earlier.length + open.length === 0}
            onClick={undo}
          >
            Undo
          </button>
        </div>
        <GivensInWords exercise={exercise} />
      </div>
    </div>
  );
}
