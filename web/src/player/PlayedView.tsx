import { Component, Suspense, type ReactNode } from 'react';
import type { Run } from '../trace';
import type { View, ViewProps } from '../views';
import type { Player } from './player';
import { usePlayerState, useReducedMotion } from './usePlayer';

interface Props extends Pick<ViewProps, 'hideFuture' | 'magnify' | 'height'> {
  player: Player;
  run: Run;
  view: View;
}

/** One view of one run, tied to the player's cursor, selection and zoom. */
export function PlayedView({ player, run, view, ...props }: Props) {
  const { runs, selection, hover, zoom } = usePlayerState(player);
  const reducedMotion = useReducedMotion();
  return (
    <div className={`view view-${view.place}`} data-view={view.id}>
      <Contained subject={run}>
        <Suspense>
          <view.Component
            {...props}
            {...{ run, runs, selection, hover, zoom, reducedMotion }}
            cursor={player.cursor(run)}
            onSelect={player.select}
            onHover={player.point}
            onZoom={player.setZoom}
            onSeek={(time) => {
              player.pause();
              player.seek(time);
            }}
          />
        </Suspense>
      </Contained>
    </div>
  );
}

interface ContainedProps {
  /** When it changes, the children get another try. */
  subject?: unknown;
  children: ReactNode;
}

/** Keeps a part that fails, say on a damaged trace, from taking the page with it. */
export class Contained extends Component<ContainedProps, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override componentDidUpdate({ subject }: ContainedProps) {
    if (this.state.error && subject !== this.props.subject) this.setState({ error: undefined });
  }

  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <p className="notice danger" role="alert">
        This could not be shown: {this.state.error.message}
      </p>
    );
  }
}
