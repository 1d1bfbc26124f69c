// The scenario on the bench: its text and settings, its runs and their player.
import { useEffect, useState } from 'react';
import { describe, type Source } from '../../engine';
import { prefersReducedMotion, usePlayer, useRuns, type Player, type Runs } from '../../player';
import type { Nanoseconds } from '../../trace';
import { draftIdFor, saveDraft } from '../drafts';
import { appended, durationText, entryOf, parseScenario } from '../editor/text';
import { scenarioOf } from '../scenarios';
import { DEFAULT_SCENARIO, optionsOf, queryOf, type LabState } from '../state';
import { momentOf, useRestoredMoment } from './moment';
import type { Opening } from './opening';

/** How long typing or dragging must rest before the scenario runs again. */
const REST_MILLISECONDS = 200;

export interface Lab {
  state: LabState;
  text: string;
  runs: Runs;
  player: Player;
  /** Whether `runs` come from a trace file. */
  isRecorded: boolean;
  /** Whether `runs` have yet to hear of the latest edit. */
  isStale: boolean;
  /** Whether the state names a scenario that is not shipped. */
  isMissing: boolean;
  /** Whether the browser refused to keep the draft. */
  isUnsaved: boolean;
  edit(text: string): void;
  /** Runs the scenario again from the start, with these settings changed. */
  rerun(settings?: LabState): void;
  setViews(views: string[]): void;
  /** Rejects, and changes nothing, if the engine refuses the poke. */
  poke(entry: Record<string, unknown>): Promise<void>;
  /** The state with the moment on show, for a link. */
  snapshot(): LabState;
}

export function useLab(opening: Opening): Lab {
  const [state, setState] = useState(opening.state);
  // It lags the text: while one types, and after a poke that a real run took live.
  const [source, setSource] = useState<Source | undefined>(opening.trace ?? scenarioOf(state));
  const [attempt, setAttempt] = useState(0);
  const [typed, setTyped] = useState<string>();
  const runs = useRuns(source, optionsOf(state), attempt);
  const player = usePlayer(runs, { autoplay: opening.state.time === undefined });
  const isRecorded = source !== undefined && source === opening.trace;
  const recordedText =
    opening.trace && state.text === undefined ? runs.description?.text : undefined;
  const text = recordedText ?? scenarioOf(state) ?? '';

  useRestoredMoment(player, runs, opening.state);
  const isUnsaved = useKeptInAddress(state, opening);

  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => {
      setSource(typed);
      setTyped(undefined);
    }, REST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed]);

  const setText = (next: string) =>
    setState((last) => {
      // A seed from the address would hide one that has just been typed.
      const isReseeded = parseScenario(next)?.seed !== parseScenario(text)?.seed;
      const isDefault = last.text === undefined && !opening.trace;
      const scenario = last.scenario ?? (isDefault ? DEFAULT_SCENARIO : undefined);
      return { ...last, scenario, text: next, seed: isReseeded ? undefined : last.seed };
    });

  async function poke(entry: Record<string, unknown>) {
    // The text is for the machine as written, and rescaling shrinks its pokes too.
    const written = Number(entryOf(parseScenario(text)?.machine).cores);
    const ratio = (state.fit && written / (runs.description?.cores ?? written)) || 1;
    const cores = typeof entry.cores === 'number' ? Math.round(entry.cores * ratio) : entry.cores;
    const withPoke = (time: Nanoseconds) =>
      appended(text, 'pokes', { at: durationText(time), ...entry, cores });
    if (runs.live && runs.description?.clock === 'real' && runs.recording) {
      return setText(withPoke(await runs.recording.poke(entry)));
    }
    // Just after the cursor, so that what is on show stays as it is.
    const next = withPoke(Math.floor(player.time / 1000 + 1) * 1000);
    await describe(next, optionsOf(state));
    setText(next);
    setSource(next);
  }

  return {
    ...{ state, text, runs, player, isRecorded, isUnsaved, poke },
    isStale: typed !== undefined,
    isMissing: source === undefined,
    edit(next) {
      setText(next);
      setTyped(next);
    },
    rerun(settings) {
      setState({ ...state, ...(opening.trace && { text }), ...settings });
      setSource(text);
      setAttempt(attempt + 1);
      player.seek(0);
      if (!prefersReducedMotion()) player.play();
    },
    setViews: (views) => setState({ ...state, views }),
    snapshot: () => ({ ...state, ...(isRecorded && { text }), ...momentOf(player) }),
  };
}

/** Keeps edits in a draft and the rest in the address, so that a reload loses nothing. */
function useKeptInAddress(state: LabState, opening: Opening): boolean {
  const [draft] = useState(() => opening.draft ?? draftIdFor(opening.state.text));
  const [isUnsaved, setUnsaved] = useState(false);
  useEffect(() => {
    // An address that was opened stays as it is until something changes.
    if (state === opening.state && !opening.chosen) return;
    const query = queryOf(state);
    if (state.text !== undefined) {
      const { scenario, text, clock, seed, fit, views } = state;
      setUnsaved(!saveDraft(draft, { scenario, text, clock, seed, fit, views }));
      query.set('draft', draft);
    }
    const search = query.size > 0 ? `?${query}`.replaceAll('%2C', ',').replaceAll('%2F', '/') : '';
    if (search !== location.search || location.hash) {
      history.replaceState(null, '', location.pathname + search);
    }
  }, [state, opening, draft]);
  return isUnsaved;
}
