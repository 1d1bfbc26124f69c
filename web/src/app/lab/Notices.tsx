import type { ReactNode } from 'react';
import { describeProblem, MOST_RUNS } from '../../player';
import { counted, formatTime, schedulerTitle } from '../../views';
import { Term } from '../../views/glossary';
import type { Opening } from './opening';
import type { Lab } from './useLab';

interface NoticeProps {
  tone?: 'warning' | 'danger';
  action?: [label: string, act: () => void];
  children: ReactNode;
}

function Notice({ tone, action, children }: NoticeProps) {
  return (
    <div className={`notice ${tone ?? ''}`} role={tone === 'danger' ? 'alert' : 'status'}>
      <p>{children}</p>
      {action && (
        <button type="button" className="button" onClick={action[1]}>
          {action[0]}
        </button>
      )}
    </div>
  );
}

interface Props {
  lab: Lab;
  opening: Opening;
  problem?: string;
  editing: boolean;
  onEdit(): void;
  onDismiss(): void;
}

/** Whatever one must know so as not to misread the pictures. */
export function Notices({ lab, opening, problem, editing, onEdit, onDismiss }: Props) {
  const { runs, description, stopped, problem: failure } = lab.runs;
  const again: NoticeProps['action'] = ['Run again', () => lab.rerun()];
  const truncated = runs.find((run) => run.truncated);
  const info = runs[0]?.info;
  const real = !lab.isRecorded && description?.clock === 'real' ? description : undefined;
  return (
    <>
      {problem && (
        <Notice tone="danger" action={['Dismiss', onDismiss]}>
          {problem}
        </Notice>
      )}
      {lab.isMissing && (
        <Notice tone="danger">
          No scenario is called “{lab.state.scenario}”. Choose one under Scenarios.
        </Notice>
      )}
      {failure && !editing && (
        <Notice tone="danger" action={lab.isRecorded ? undefined : ['Edit the scenario', onEdit]}>
          {opening.fileName && <b>{opening.fileName}: </b>}
          {describeProblem(failure)}
        </Notice>
      )}
      {lab.isUnsaved && (
        <Notice tone="warning">
          This browser would not keep the draft, so a reload will lose it. Save it as a file.
        </Notice>
      )}
      {description?.fallback && (
        <Notice tone="warning">
          This run is <Term id="simulated" />, not on <Term id="real">real threads</Term>.{' '}
          {description.fallback}
        </Notice>
      )}
      {real && real.cores > real.host_cores && (
        <Notice
          tone="warning"
          action={[
            `Rescale to ${counted(real.host_cores, 'core')}`,
            () => lab.rerun({ fit: true }),
          ]}
        >
          The scenario has {real.cores} cores and this computer has {real.host_cores}, so it is{' '}
          <Term id="oversubscribed" />: its threads take turns.
        </Notice>
      )}
      {real && lab.state.fit && (
        <Notice action={again}>
          Rescaled to {counted(real.cores, 'core')} to fit this computer.
        </Notice>
      )}
      {lab.isRecorded && info && (
        <Notice>
          This is the <Term id="trace" /> {opening.fileName}, recorded on{' '}
          {counted(info.cores, `${info.clock} core`)}.
        </Notice>
      )}
      {stopped && (
        <Notice action={again}>
          The run was stopped.{runs.length > 0 && ' The pictures show how far it came.'}
        </Notice>
      )}
      {truncated && (
        <Notice tone="warning">
          To save memory, the pictures of {schedulerTitle(truncated.info.scheduler)} end at{' '}
          {formatTime(truncated.end)}. Its figures cover the whole run.
        </Notice>
      )}
      {runs.length > MOST_RUNS && (
        <Notice>
          These are the first {MOST_RUNS} of {runs.length} schedulers. Saved results have them all.
        </Notice>
      )}
    </>
  );
}
