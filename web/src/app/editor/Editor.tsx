import { X } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { describeProblem, IconButton } from '../../player';
import type { Lab } from '../lab/useLab';
import { shipped } from '../scenarios';
import { Tabs } from '../Tabs';
import { useCatalog } from './catalog';
import './editor.css';
import { ScenarioForm } from './ScenarioForm';

const TextEditor = lazy(() => import('./TextEditor'));

const TABS = [
  { id: 'form', title: 'Form' },
  { id: 'text', title: 'Text' },
];

/** Two faces of one text. Every change runs as it is made. */
export default function Editor({ lab, onClose }: { lab: Lab; onClose(): void }) {
  const catalog = useCatalog();
  const { problem } = lab.runs;
  const [tab, setTab] = useState(problem ? 'text' : 'form');
  const original = lab.state.scenario && shipped.get(lab.state.scenario);
  const end = (
    <>
      {original && original !== lab.text && (
        <button type="button" className="button quiet" onClick={() => lab.edit(original)}>
          Revert
        </button>
      )}
      <IconButton icon={X} label="Close the editor" className="quiet" onClick={onClose} />
    </>
  );
  return (
    <aside className="editor" aria-label="Scenario editor">
      <Tabs label="Edit as" tabs={TABS} selected={tab} onSelect={setTab} end={end}>
        {catalog && tab === 'form' && (
          <ScenarioForm catalog={catalog} text={lab.text} onChange={lab.edit} />
        )}
        {catalog && tab === 'text' && (
          <Suspense>
            <TextEditor
              catalog={catalog}
              text={lab.text}
              problem={lab.isStale ? undefined : problem}
              onChange={lab.edit}
            />
          </Suspense>
        )}
      </Tabs>
      {problem && (
        <p className="notice danger" role="alert">
          {describeProblem(tab === 'text' ? problem : { ...problem, line: 0 })}
        </p>
      )}
    </aside>
  );
}
