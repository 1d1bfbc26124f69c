import { Trash2 } from 'lucide-react';
import { IconButton } from '../../player';
import { named, type Kind, type Model } from './catalog';
import { KindSelect, ParamFields } from './ParamField';
import { PhasesDrawing } from './PhasesDrawing';
import type { Entry, Path } from './text';

interface FieldsProps {
  workload: Kind | undefined;
  entry: Entry;
  onChange(key: string, value: unknown): void;
}

/** A workload's own parameters. */
export function WorkloadFields({ workload, entry, onChange }: FieldsProps) {
  if (!workload) return null;
  const phases = workload.name === 'phases' && named(workload.params, 'phases');
  return (
    <>
      <p className="muted">{workload.help}</p>
      {phases && (
        <PhasesDrawing
          phases={entry.phases ?? phases.default}
          onChange={(drawn) => onChange('phases', drawn)}
        />
      )}
      <ParamFields key={workload.name} params={workload.params} entry={entry} onChange={onChange} />
    </>
  );
}

interface Props {
  model: Model;
  entry: Entry;
  onChange(path: Path, value: unknown): void;
  onRemove?(): void;
}

export function JobForm({ model, entry, onChange, onRemove }: Props) {
  const workload = named(model.workloads, entry.workload);
  const set = (key: string, value: unknown) => onChange([key], value);
  const general = [...(model.job_params ?? []), ...(model.workload_params ?? [])].filter(
    ({ name }) => name !== 'workload' && !named(workload?.params, name),
  );
  const lists = (workload?.params ?? [])
    .filter(({ type, name }) => type === 'data' && name !== 'phases')
    .map(({ name }) => name);
  const generalFields = <ParamFields params={general} entry={entry} onChange={set} />;

  /** Keeps what any job has, and drops the old workload's parameters. */
  function changeWorkload(name: string) {
    const kept = Object.entries(entry).filter(([key]) => key !== 'mix' && named(general, key));
    onChange([], { workload: name, ...Object.fromEntries(kept) });
  }

  return (
    <div className="entry entry-fields">
      <div className="entry-heading">
        {model.workloads && (
          <KindSelect
            label="Workload"
            kinds={model.workloads.filter(({ params }) => !params.some((param) => param.required))}
            value={workload?.name ?? ''}
            other={workload?.name ?? (entry.mix ? 'mix' : String(entry.workload ?? ''))}
            onChange={changeWorkload}
          />
        )}
        <span className="muted">{entry.name !== workload?.name && String(entry.name ?? '')}</span>
        {onRemove && (
          <IconButton icon={Trash2} label="Remove the job" className="quiet" onClick={onRemove} />
        )}
      </div>
      <WorkloadFields workload={workload} entry={entry} onChange={set} />
      {lists.length > 0 && <p className="muted">Edit its {lists.join(' and ')} under Text.</p>}
      {model.workloads ? (
        <details>
          <summary>Arrival, copies and more</summary>
          <div className="entry-fields">{generalFields}</div>
        </details>
      ) : (
        generalFields
      )}
    </div>
  );
}
