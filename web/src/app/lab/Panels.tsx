import { Info } from 'lucide-react';
import { useState } from 'react';
import {
  IconButton,
  MOST_RUNS,
  PlayedView,
  RunCard,
  useFrameDetail,
  useMediaQuery,
  usePlayerState,
} from '../../player';
import type { Run } from '../../trace';
import { viewsFor, type View } from '../../views';
import { Tabs } from '../Tabs';
import type { Lab } from './useLab';
import { ViewsDialog } from './ViewsDialog';

const PHONE = '(width < 40rem)';
const PRESENTED_HEIGHT = 300;
const CLOSED = 'none';

/** Which views are open. All the cards show the same ones, so that they can be compared. */
export function usePanels({ state, runs, player, setViews }: Lab, presenting: boolean) {
  const isSingle = useMediaQuery(PHONE) || presenting;
  const shown = usePlayerState(player, (now) => now.runs);
  const all = [...new Set(shown.flatMap(viewsFor))];
  // A phone or a projector has room for one view at a time, so there the stage is a tab like the others.
  const tabs = all.filter(({ place }) => place === 'panel' || (isSingle && place === 'stage'));
  const [firstId, secondId] = state.views ?? [];
  const first: View | undefined = tabs.find(({ id }) => id === firstId) ?? tabs[0];
  const others = tabs.filter((view) => view !== first);
  const hasSecond = !isSingle && others.length > 0;
  const second =
    hasSecond && secondId !== CLOSED
      ? (others.find(({ id }) => id === secondId) ?? others[0])
      : undefined;
  useFrameDetail(runs, player, Boolean(first?.needsFrames || second?.needsFrames));

  function show(id: string) {
    const under = id === second?.id ? first?.id : (second?.id ?? secondId);
    setViews(under ? [id, under] : [id]);
  }

  return {
    ...{ all, tabs, first, second, show, isSingle },
    others: hasSecond ? others : [],
    showSecond: (id: string) => first && setViews([first.id, id]),
    showNumber: (number: number) => tabs[number - 1] && show(tabs[number - 1].id),
  };
}

interface Props {
  lab: Lab;
  panels: ReturnType<typeof usePanels>;
  magnify?: number;
}

export function Panels({ lab: { player, runs, isMissing }, panels, magnify }: Props) {
  const { all, tabs, first, second, others, isSingle } = panels;
  const shown = usePlayerState(player, (state) => state.runs);
  const [explaining, setExplaining] = useState(false);
  const isRunning = runs.status === 'running' && !isMissing;
  // Cards wait in their places for the runs still to come.
  const expected = isRunning ? (runs.description?.schedulers.length ?? 2) : 0;
  const waiting =
    runs.live || shown.length === 0 ? Math.min(MOST_RUNS, expected) - shown.length : 0;

  const draw = (run: Run, view: View) =>
    viewsFor(run).includes(view) ? (
      <PlayedView
        key={view.id}
        {...{ player, run, view, magnify }}
        height={magnify && view.place === 'panel' ? magnify * PRESENTED_HEIGHT : undefined}
      />
    ) : (
      view.place === 'panel' && <p className="muted">This scheduler has no such view.</p>
    );
  const placed = (run: Run, place: View['place']) =>
    all.filter((view) => view.place === place).map((view) => draw(run, view));

  return (
    <div className="runs" aria-busy={isRunning}>
      {shown.map((run, index) => (
        <RunCard key={index} player={player} run={run}>
          {!isSingle && placed(run, 'stage')}
          {!isSingle && placed(run, 'caption')}
          {first && (
            <Tabs
              label="View"
              tabs={tabs}
              selected={first.id}
              onSelect={panels.show}
              end={
                <>
                  {runs.detailing && <i className="spinner" title="Simulating frame detail" />}
                  {others.length > 0 && (
                    <select
                      className="second-view"
                      aria-label="Second view"
                      title="Second view"
                      value={second?.id ?? CLOSED}
                      onChange={(event) => panels.showSecond(event.target.value)}
                    >
                      {others.map(({ id, title }) => (
                        <option key={id} value={id}>
                          + {title}
                        </option>
                      ))}
                      <option value={CLOSED}>One view</option>
                    </select>
                  )}
                  <IconButton
                    icon={Info}
                    label="How to read the pictures"
                    className="quiet small"
                    onClick={() => setExplaining(true)}
                  />
                </>
              }
            >
              {draw(run, first)}
            </Tabs>
          )}
          {isSingle && placed(run, 'caption')}
          {second && draw(run, second)}
        </RunCard>
      ))}
      {Array.from({ length: Math.max(0, waiting) }, (_, index) => (
        <div key={index} className="card placeholder">
          {shown.length > 0 && 'The schedulers run one after another, and then replay together.'}
        </div>
      ))}
      {explaining && <ViewsDialog views={all} onClose={() => setExplaining(false)} />}
    </div>
  );
}
