import { type ReactNode, useEffect, useId, useLayoutEffect, useRef, useState } from 'react';
import { type TermId, terms } from './terms';
import './term.css';

const GAP = 8;

/** Puts the card under its word, or over it if there is no room, and inside the window. */
function place(card: HTMLElement, word: HTMLElement) {
  const anchor = word.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const fitsBelow = anchor.bottom + card.offsetHeight + 2 * GAP <= clientHeight;
  const top = fitsBelow ? anchor.bottom + GAP : anchor.top - GAP - card.offsetHeight;
  const left = Math.min(anchor.left, clientWidth - card.offsetWidth - GAP);
  card.style.top = `${String(Math.max(GAP, top))}px`;
  card.style.left = `${String(Math.max(GAP, left))}px`;
}

/** A word whose definition is a tap away. It is a button: keep it out of other controls. */
export function Term({ id, children }: { id: TermId; children?: ReactNode }) {
  const cardId = useId();
  const word = useRef<HTMLButtonElement>(null);
  const card = useRef<HTMLSpanElement>(null);
  const [open, setOpen] = useState(false);
  const { name, meaning } = terms[id];

  useLayoutEffect(() => {
    if (open && card.current && word.current) place(card.current, word.current);
  }, [open]);

  useEffect(() => {
    if (!open) return;
    const follow = () => {
      if (card.current && word.current) place(card.current, word.current);
    };
    addEventListener('scroll', follow, true);
    addEventListener('resize', follow);
    return () => {
      removeEventListener('scroll', follow, true);
      removeEventListener('resize', follow);
    };
  }, [open]);

  return (
    <>
      <span className="term-word">
        <button ref={word} type="button" className="term" popoverTarget={cardId}>
          {children ?? id.replaceAll('-', ' ')}
        </button>
      </span>
      <span
        ref={card}
        id={cardId}
        className="term-card"
        popover="auto"
        role="status"
        onToggle={(event) => {
          setOpen(event.newState === 'open');
        }}
      >
        {open && (
          <>
            <b>{name}</b> {meaning}
          </>
        )}
      </span>
    </>
  );
}
