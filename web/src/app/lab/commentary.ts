// A scenario's description and captions speak of the run that their author saw. Once that run has
// been changed they may be false, so they are left out until they are written anew.
import type { Description } from '../../engine';
import { momentsOf, type CaptionedMoment } from '../../player';
import { entryOf, parseScenario } from '../editor/text';
import { shipped } from '../scenarios';
import { DEFAULT_SCENARIO, type LabState } from '../state';

export interface Commentary {
  about: string;
  moments: CaptionedMoment[];
  /** Whether the run differs from the one that the words were written for. */
  isChanged: boolean;
}

/** Parsing more would hold up the page, and no shipped scenario is so long. */
const LONGEST_COMPARED = 1 << 20;

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
const WORDS = { title: undefined, description: undefined, moments: undefined };

export function commentaryOf(state: LabState, description: Description | undefined): Commentary {
  if (!description) return { about: '', moments: [], isChanged: false };
  if (description.text.length > LONGEST_COMPARED) {
    const isChanged = state.fit === true || state.scenario !== undefined;
    const isRetimed = isChanged || state.clock !== undefined || state.seed !== undefined;
    const about = isChanged ? '' : description.description;
    return { about, moments: isRetimed ? [] : momentsOf(description), isChanged };
  }
  const now = parseScenario(description.text) ?? {};
  const origin = state.scenario ?? (state.text === undefined ? DEFAULT_SCENARIO : '');
  const original = parseScenario(shipped.get(origin) ?? '') ?? now;
  const isRescaled = state.fit === true;
  const isEdited = !same({ ...now, ...WORDS }, { ...original, ...WORDS });
  const holds = (key: string) => !isRescaled && !(isEdited && same(now[key], original[key]));
  // Captions are tied to times, which another clock or seed moves.
  const asWritten = entryOf(now.machine).clock ?? 'simulated';
  const isRetimed =
    String(asWritten).toLowerCase() !== description.clock ||
    Number(now.seed ?? 1) !== description.seed;
  return {
    about: holds('description') ? description.description : '',
    moments: holds('moments') && !isRetimed ? momentsOf(description) : [],
    isChanged: isRescaled || isEdited,
  };
}
