import { jobLetter } from '../../views';
import { listOf, objectOf, type SheetProps, textOf, withItem } from './exercise';
import { Lines } from './Givens';

const CORES = [0, 1, 2];

interface ChoiceProps {
  label: string;
  blank: string;
  tasks: string[];
  value: string;
  onChange: (task: string) => void;
}

function TaskChoice({ label, blank, tasks, value, onChange }: ChoiceProps) {
  return (
    <select
      className="field"
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    >
      <option value="">{blank}</option>
      {tasks.map((task) => (
        <option key={task}>{task}</option>
      ))}
    </select>
  );
}

export function DequeSheet({ exercise, answer, onChange }: SheetProps) {
  const spawns = (exercise.problem.steps as { does: string }[]).filter(
    ({ does }) => does.toLowerCase() === 'spawn',
  );
  const tasks = Array.from({ length: spawns.length + 1 }, (_, task) => jobLetter(task));

  const column = (core: number) => {
    const given = objectOf(listOf(answer.cores)[core]);
    const [running, deque] = [textOf(given.running), listOf(given.deque).map(textOf)];
    const change = (part: object) => {
      onChange({ cores: withItem(answer.cores, core, { running, deque, ...part }) });
    };
    return (
      <div key={core} className="worker-column">
        <div className="deque-well">
          {[...deque, ''].map((task, place) => (
            <TaskChoice
              key={place}
              label={`Core ${core}’s deque, frame ${place + 1} from the top`}
              blank={task ? 'remove' : 'add'}
              tasks={tasks}
              value={task}
              onChange={(chosen) =>
                change({ deque: withItem(deque, place, chosen).filter(Boolean) })
              }
            />
          ))}
        </div>
        <TaskChoice
          label={`Core ${core} is running`}
          blank="idle"
          tasks={tasks}
          value={running}
          onChange={(chosen) => change({ running: chosen })}
        />
        <span className="hint">core {core}</span>
      </div>
    );
  };

  return (
    <div className="sheet-columns">
      <Lines lines={exercise.givens} />
      <div className="workers">
        <DequeEnds />
        {CORES.map(column)}
      </div>
    </div>
  );
}

/** The labels beside a row of workers. */
export function DequeEnds() {
  return (
    <div className="worker-column ends hint" aria-hidden="true">
      <div className="deque-well">
        <span>top</span>
        <span>bottom</span>
      </div>
      <span className="running-label">running</span>
      <span>&nbsp;</span>
    </div>
  );
}
