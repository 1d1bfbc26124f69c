import type { Player } from './player';

export interface Shortcut {
  /** Values of `KeyboardEvent.key`. */
  keys: string[];
  does: string;
  act(key: string): void;
}

export function playerShortcuts(player: Player): Shortcut[] {
  const pair = (keys: [string, string], does: string, act: (direction: 1 | -1) => void) => ({
    keys,
    does,
    act: (key: string) => act(key === keys[0] ? -1 : 1),
  });
  return [
    // A clicker's third button sends a full stop or a B.
    { keys: [' ', '.', 'b'], does: 'Play or pause', act: player.toggle },
    pair(['ArrowLeft', 'ArrowRight'], 'Previous or next event', (to) => player.step('event', to)),
    pair(['[', ']'], 'Previous or next quantum', (to) => player.step('quantum', to)),
    pair(['p', 'n'], 'Previous or next steal or mug, slot or move', (to) =>
      player.step('highlight', to),
    ),
    pair(['Home', 'End'], 'Start or end', (to) => player.seek(to * Infinity)),
    pair(['-', '+'], 'Slower or faster', player.changeSpeed),
  ];
}

const TYPING = 'input:not([type=range], [type=checkbox]), textarea, [contenteditable], dialog';
const USES_SPACE = 'button, a, summary, select, [type=checkbox]';
const USES_ARROWS = 'input, select, [role=tab]';

/** Acts on a key, unless the control that has the focus has its own use for it. */
export function handleKey(event: KeyboardEvent, shortcuts: Shortcut[]) {
  if (event.defaultPrevented || event.metaKey) return;
  // AltGr, which many keyboards need for brackets, can look like Ctrl and Alt together.
  if (event.ctrlKey !== event.altKey && !'[]'.includes(event.key)) return;
  const key = event.key === '=' ? '+' : event.key.replace(/^[A-Z]$/, (c) => c.toLowerCase());
  const isIn = (selector: string) =>
    event.target instanceof Element && event.target.closest(selector);
  if (isIn(TYPING) || (key === ' ' && isIn(USES_SPACE))) return;
  if (/^(Arrow|Home|End)/.test(key) && isIn(USES_ARROWS)) return;
  const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.act(key);
}

/** For `onMouseDown`. A control that took the focus when clicked would keep Space or the arrows. */
export function leaveFocus(event: { preventDefault(): void }) {
  event.preventDefault();
}
