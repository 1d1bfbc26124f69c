import type { Run } from '../trace';
import { FORK_JOIN_VIEWS } from './fork-join';
import { GANG_VIEWS } from './gang';
import { STREAM_VIEWS } from './stream';
import type { View } from './view';

/** Each model's views, in the order in which the app offers them. */
const VIEWS: Partial<Record<string, readonly View[]>> = {
  'fork-join': FORK_JOIN_VIEWS,
  gang: GANG_VIEWS,
  stream: STREAM_VIEWS,
};

export function viewsFor(run: Run): View[] {
  return (VIEWS[run.info.model] ?? []).filter((view) => view.suits?.(run) ?? true);
}

export function findView(run: Run, id: string): View | undefined {
  return VIEWS[run.info.model]?.find((view) => view.id === id);
}
