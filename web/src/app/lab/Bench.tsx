import {
  Download,
  FolderOpen,
  Keyboard,
  Minimize,
  Pencil,
  Presentation,
  Share2,
  Zap,
} from 'lucide-react';
import { lazy, Suspense, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import {
  Contained,
  handleKey,
  IconButton,
  JobLegend,
  MomentCaption,
  playerShortcuts,
  RunProgress,
  stepMoment,
  Transport,
  type Shortcut,
} from '../../player';
import { toggleTheme } from '../theme';
import { TopBar } from '../TopBar';
import { ClockSwitch } from './ClockSwitch';
import { commentaryOf } from './commentary';
import { KeysDialog } from './KeysDialog';
import { Notices } from './Notices';
import type { Opening } from './opening';
import { Panels, usePanels } from './Panels';
import { SaveDialog } from './SaveDialog';
import { ScenarioDialog } from './ScenarioDialog';
import { ThetaSlider } from './ThetaSlider';
import { TourOffer } from './TourOffer';
import { useLab, type Lab } from './useLab';

const Editor = lazy(() => import('../editor/Editor'));
const ShareDialog = lazy(() => import('../share/ShareDialog'));
const PokeDialog = lazy(() => import('./PokeDialog'));

interface Props {
  opening: Opening;
  /** Why the last thing asked for could not be opened. */
  problem?: string;
  editing: boolean;
  /** Present in presentation mode. */
  magnify?: number;
  setEditing(editing: boolean): void;
  setPresenting(presenting: boolean): void;
  onOpen(opening: Opening): void;
  onFile(file: File): void;
  onDismiss(): void;
}

/** The Lab's screen for one scenario. */
export function Bench(props: Props) {
  const { opening, editing, setEditing, magnify, setPresenting } = props;
  const presenting = magnify !== undefined;
  const lab = useLab(opening);
  const { runs, player } = lab;
  const { description } = runs;
  const [dialog, setDialog] = useState<'scenarios' | 'save' | 'share' | 'keys' | 'poke'>();
  const onClose = () => setDialog(undefined);
  const panels = usePanels(lab, presenting);
  const { state, isRecorded } = lab;
  const { about, moments, isChanged } = useMemo(
    () => commentaryOf(isRecorded ? { text: '' } : state, description),
    [state, isRecorded, description],
  );
  const title = description?.title || opening.fileName || (description && 'Untitled scenario');
  const canPoke = description?.model === 'fork-join' && !lab.isRecorded;
  useDocumentState(lab, title);

  function startPoke() {
    if (!canPoke) return;
    if (!runs.live) player.pause();
    setDialog('poke');
  }

  const shortcuts: Shortcut[] = [
    ...playerShortcuts(player),
    {
      keys: ['PageUp', 'PageDown'],
      does: 'Previous or next captioned moment, or else quantum, as from a clicker',
      act: (key) => stepMoment(player, moments, key === 'PageUp' ? -1 : 1),
    },
    { keys: [...'123456789'], does: 'Show a view', act: (key) => panels.showNumber(Number(key)) },
    { keys: ['k'], does: 'Poke the run', act: startPoke },
    { keys: ['r'], does: 'Run again', act: () => lab.rerun() },
    { keys: ['o'], does: 'Open a scenario', act: () => setDialog('scenarios') },
    { keys: ['e'], does: 'Edit the scenario', act: () => setEditing(!editing) },
    { keys: ['s'], does: 'Save', act: () => setDialog('save') },
    { keys: ['f'], does: 'Presentation mode', act: () => setPresenting(!presenting) },
    { keys: ['t'], does: 'Light or dark', act: toggleTheme },
    {
      keys: ['Escape'],
      does: 'Stop a run, clear the selection, leave presentation mode',
      act() {
        if (runs.status === 'running') runs.recording?.stop();
        else if (player.state.selection) player.select(null);
        else setPresenting(false);
      },
    },
    { keys: ['?'], does: 'List the keys', act: () => setDialog('keys') },
  ];
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      if (!document.querySelector('dialog[open], :popover-open')) handleKey(event, shortcuts);
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });

  return (
    <div className="lab">
      {!presenting && (
        <TopBar page="lab">
          <ClockSwitch lab={lab} />
          <button type="button" className="button" onClick={() => setDialog('scenarios')}>
            <FolderOpen aria-hidden /> <span>Scenarios</span>
          </button>
          <button
            type="button"
            className="button"
            aria-pressed={editing}
            onClick={() => setEditing(!editing)}
          >
            <Pencil aria-hidden /> <span>Edit</span>
          </button>
          <button type="button" className="button" onClick={() => setDialog('save')}>
            <Download aria-hidden /> <span>Save</span>
          </button>
          <button type="button" className="button" onClick={() => setDialog('share')}>
            <Share2 aria-hidden /> <span>Share</span>
          </button>
          <IconButton
            icon={Presentation}
            label="Presentation mode"
            className="quiet roomy"
            onClick={() => setPresenting(true)}
          />
          <IconButton
            icon={Keyboard}
            label="Keys"
            className="quiet roomy"
            onClick={() => setDialog('keys')}
          />
        </TopBar>
      )}
      <div className="lab-body">
        <main className="lab-main">
          <div className="lab-heading">
            <div className="lab-title">
              <h1>{title ?? 'Lab'}</h1>
              {isChanged && <span className="chip">{state.fit ? 'rescaled' : 'edited'}</span>}
              {runs.problem?.kind === 'bad-input' && runs.runs.length > 0 && (
                <span className="chip">showing the last valid run</span>
              )}
            </div>
            {!presenting && about && <p className="muted">{about}</p>}
            <div className="lab-jobs">
              <JobLegend player={player} />
              <ThetaSlider lab={lab} />
              {canPoke && (
                <button type="button" className="button" onClick={startPoke}>
                  <Zap aria-hidden /> Poke
                </button>
              )}
              {presenting && (
                <IconButton
                  icon={Minimize}
                  label="Leave presentation mode"
                  onClick={() => setPresenting(false)}
                />
              )}
            </div>
          </div>
          <Notices {...props} lab={lab} onEdit={() => setEditing(true)} />
          <Panels lab={lab} panels={panels} magnify={magnify} />
        </main>
        <Contained>
          <Suspense>
            {editing && <Editor lab={lab} onClose={() => setEditing(false)} />}
            {dialog === 'share' && <ShareDialog lab={lab} title={title ?? ''} onClose={onClose} />}
            {dialog === 'poke' && <PokeDialog lab={lab} onClose={onClose} />}
          </Suspense>
        </Contained>
      </div>
      <footer className="lab-footer">
        <RunProgress runs={runs} />
        <div className="lab-captions">
          {!runs.live && <MomentCaption player={player} moments={moments} />}
          {!presenting && <TourOffer />}
        </div>
        <Transport player={player} moments={moments} />
      </footer>
      {dialog === 'scenarios' && <ScenarioDialog {...props} onClose={onClose} />}
      {dialog === 'save' && <SaveDialog lab={lab} title={title ?? ''} onClose={onClose} />}
      {dialog === 'keys' && <KeysDialog shortcuts={shortcuts} onClose={onClose} />}
    </div>
  );
}

/** The tab's title, and the attributes of <html> that tell scripts how the engine is doing. */
function useDocumentState({ runs, isStale, isMissing }: Lab, title: string | undefined) {
  const clock = runs.runs[0]?.info.clock ?? runs.description?.clock ?? 'simulated';
  const state = isMissing ? 'error' : isStale ? 'running' : runs.status;
  useLayoutEffect(() => {
    Object.assign(document.documentElement.dataset, { clock, state });
    document.title = title ? `${title} · Stealscope` : 'Stealscope';
  }, [clock, state, title]);
}
