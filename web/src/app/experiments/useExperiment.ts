import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import { bytesOf, call, describe, type Clock, type Problem } from '../../engine';
import { toProblem } from '../../engine/error';
import { describeProblem } from '../../player';
import { isObject } from '../../trace';
import type { SweepResults } from '../../views/sweep/results';
import { shipped } from '../scenarios';
import { missingTrials, runTrials, summarize } from './trials';

export const FIRST_EXPERIMENT = 'load-sweep';

const KEPT = 'stealscope.experiment';
const KEPT_VERSION = 1;

/** What is to be swept, and what has come of it so far. */
export interface Experiment {
  /** Of a shipped scenario, until it is edited. */
  name?: string;
  text: string;
  clock?: Clock;
  /** Present once trials have run, or a file of results was opened. */
  results?: SweepResults;
  /** Results from elsewhere are only shown: trials run here would not be comparable. */
  fileName?: string;
}

export function shippedExperiment(name: string): Experiment {
  return { name, text: shipped.get(name) ?? '' };
}

/** Keeps it for this tab, to come back to from the Lab. False if it is too large. */
export function keep(experiment: Experiment): boolean {
  try {
    sessionStorage.setItem(KEPT, JSON.stringify({ version: KEPT_VERSION, experiment }));
    return true;
  } catch {
    return false;
  }
}

function kept(): Experiment | undefined {
  try {
    const stored: unknown = JSON.parse(sessionStorage.getItem(KEPT) ?? 'null');
    return isObject(stored) && stored.version === KEPT_VERSION
      ? (stored.experiment as Experiment)
      : undefined;
  } catch {
    return undefined;
  }
}

function firstExperiment(): Experiment {
  const name = new URLSearchParams(location.search).get('scenario');
  const last = kept();
  if (name && shipped.has(name) && last?.name !== name) return shippedExperiment(name);
  return last ?? shippedExperiment(FIRST_EXPERIMENT);
}

async function readExperiment(file: File): Promise<Experiment> {
  const bytes = await bytesOf(file);
  // Dropping the zeros of UTF-16 is enough to tell the kinds apart; the engine does the reading.
  if (!/"kind"\s*:\s*"sweep"/.test(new TextDecoder().decode(bytes).replaceAll('\0', ''))) {
    return { text: (await describe(bytes)).text };
  }
  const results = await summarize(bytes);
  return { text: results.scenario, clock: results.clock, results, fileName: file.name };
}

export function useExperiment() {
  const [experiment, setExperiment] = useState(firstExperiment);
  const [plan, setPlan] = useState<{ of: Experiment; results?: SweepResults; problem?: Problem }>();
  const [failure, setFailure] = useState<string>();
  const [started, setStarted] = useState<{ at: number; missing: number }>();
  const running = useRef<AbortController>(null);
  // Not state: the first experiment's own start may be queued already, and must see this at once.
  const hasChosen = useRef(false);

  useEffect(() => {
    if (experiment.results) return;
    const reading = new AbortController();
    const { signal } = reading;
    call<SweepResults>('sweep-open', { clock: experiment.clock }, experiment.text, signal).then(
      (results) => !signal.aborted && setPlan({ of: experiment, results }),
      (cause) =>
        !signal.aborted &&
        setPlan((last) => ({ ...last, of: experiment, problem: toProblem(cause) })),
    );
    return () => reading.abort();
  }, [experiment]);

  useEffect(() => {
    const save = () => void keep(experiment);
    addEventListener('pagehide', save);
    return () => removeEventListener('pagehide', save);
  }, [experiment]);

  const change = useCallback((next: Experiment) => {
    hasChosen.current = true;
    running.current?.abort();
    running.current = null;
    setStarted(undefined);
    setFailure(undefined);
    setExperiment(next);
  }, []);

  const open = useCallback(
    (file: File) => {
      hasChosen.current = true;
      return readExperiment(file).then(change, (cause) =>
        setFailure(`${file.name}: ${describeProblem(toProblem(cause))}`),
      );
    },
    [change],
  );

  const results = experiment.results ?? plan?.results;
  const problem = experiment.results ? undefined : plan?.problem;
  const isReady = experiment.results ? !experiment.fileName : plan?.of === experiment && !problem;

  async function run() {
    if (!results || !isReady) return;
    const from = results.complete
      ? { ...results, rows: [], summary: [], complete: false }
      : results;
    const control = (running.current = new AbortController());
    const isCurrent = () => running.current === control;
    const show = (grown: SweepResults) =>
      isCurrent() && setExperiment((last) => ({ ...last, results: grown }));
    show(from);
    setFailure(undefined);
    setStarted({ at: performance.now(), missing: missingTrials(from).length });
    await runTrials(from, control.signal, show).catch(
      (cause) => isCurrent() && setFailure(describeProblem(toProblem(cause))),
    );
    if (isCurrent()) setStarted(undefined);
  }

  // A first visit finds a figure growing, and not an empty frame.
  const [first] = useState(experiment);
  const startsByItself =
    isReady &&
    experiment === first &&
    first.name === FIRST_EXPERIMENT &&
    !first.results &&
    !first.clock;
  const start = useEffectEvent(() => {
    if (!hasChosen.current) void run();
  });
  useEffect(() => {
    if (startsByItself) start();
  }, [startsByItself]);

  const stop = () => running.current?.abort();
  return { experiment, results, problem, failure, isReady, started, change, open, run, stop };
}

export type ExperimentState = ReturnType<typeof useExperiment>;
