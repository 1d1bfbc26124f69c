import { ChevronLeft, ChevronRight } from 'lucide-react';
import { IconButton } from './IconButton';
import { stepMoment, type CaptionedMoment } from './moments';
import type { Player } from './player';
import { usePlayerState } from './usePlayer';

/** The caption of the last moment that the cursor has reached. */
export function MomentCaption({ player, moments }: { player: Player; moments: CaptionedMoment[] }) {
  const reached = usePlayerState(player, () => moments.findLastIndex((m) => m.time <= player.time));
  if (moments.length === 0) return null;
  return (
    <div className="moment">
      <IconButton
        icon={ChevronLeft}
        label="Previous moment"
        className="quiet small"
        onClick={() => stepMoment(player, moments, -1)}
      />
      <span className="muted numeric">
        {reached + 1} / {moments.length}
      </span>
      <IconButton
        icon={ChevronRight}
        label="Next moment"
        className="quiet small"
        onClick={() => stepMoment(player, moments, 1)}
      />
      <p aria-live="polite">
        {moments[reached]?.caption ?? (
          <span className="muted">Play, or step through the captioned moments.</span>
        )}
      </p>
    </div>
  );
}
