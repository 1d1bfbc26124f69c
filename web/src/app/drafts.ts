// Edited scenarios, each under a key of its own so that two tabs never overwrite one another.
import { isObject } from '../trace';
import { readLabState, type LabState } from './state';
import { recall, remember, rememberedKeys } from '../player/storage';

const VERSION = 1;
const PREFIX = 'draft.';

export interface Draft {
  id: string;
  /** In milliseconds since 1970. */
  saved: number;
  state: LabState;
}

/** A new id, unless a draft has this very text: opening a file twice should not list it twice. */
export function draftIdFor(text: string | undefined): string {
  const twin = text === undefined ? undefined : listDrafts().find((d) => d.state.text === text);
  return twin?.id ?? Math.random().toString(36).slice(2, 10);
}

/** Throws if the draft is missing or is of a newer version. */
export function readDraft(id: string): Draft {
  const stored = recall(PREFIX + id);
  if (!isObject(stored)) {
    throw new Error('That draft is not in this browser. To pass a scenario on, use Share.');
  }
  if (stored.version !== VERSION) throw new Error('That draft was made by a newer Stealscope.');
  return { id, saved: Number(stored.saved), state: readLabState(stored.state) };
}

export function saveDraft(id: string, state: LabState): boolean {
  return remember(PREFIX + id, { version: VERSION, saved: Date.now(), state });
}

export function deleteDraft(id: string) {
  remember(PREFIX + id, undefined);
}

/** Those that can be read, the latest first. */
export function listDrafts(): Draft[] {
  return rememberedKeys()
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => {
      try {
        return [readDraft(key.slice(PREFIX.length))];
      } catch {
        return [];
      }
    })
    .sort((a, b) => b.saved - a.saved);
}
