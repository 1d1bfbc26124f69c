import type { Description } from '../engine';
import type { Nanoseconds } from '../trace';
import type { Player } from './player';
import type { Direction } from './position';

export interface CaptionedMoment {
  time: Nanoseconds;
  caption: string;
}

export function momentsOf(description: Description | undefined): CaptionedMoment[] {
  return (description?.moments ?? [])
    .map(({ time_s, caption }) => ({
      time: Math.round(Number(time_s) * 1e9),
      caption: String(caption),
    }))
    .sort((a, b) => a.time - b.time);
}

/** What a clicker does: goes to the next or previous moment or, where there are none, quantum. */
export function stepMoment(player: Player, moments: CaptionedMoment[], direction: Direction) {
  if (moments.length === 0) return player.step('quantum', direction);
  const moment =
    direction > 0
      ? moments.find(({ time }) => time > player.time)
      : moments.findLast(({ time }) => time < player.time);
  player.pause();
  player.seek(moment?.time ?? direction * Infinity);
}
