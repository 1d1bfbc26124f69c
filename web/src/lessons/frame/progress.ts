import { useCallback } from 'react';
import { store, stored, useStored } from '../useStored';

export interface Progress {
  /** The index of the choice that was made. */
  predicted?: number;
  reached?: boolean;
}

type AllProgress = Partial<Record<string, Progress>>;

const KEY = 'progress';

export const useAllProgress = () => useStored<AllProgress>(KEY, {})[0];

export function useProgress(lesson: string): [Progress, (change: Progress) => void] {
  const update = useCallback(
    (change: Progress) => {
      const all = stored<AllProgress>(KEY);
      store(KEY, { ...all, [lesson]: { ...all?.[lesson], ...change } });
    },
    [lesson],
  );
  return [useAllProgress()[lesson] ?? {}, update];
}
