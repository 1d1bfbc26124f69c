import type { ComponentType } from 'react';
import type { Cursor, Run } from '../../trace';
import { Term } from '../glossary';
import { jobOf, type Target, type ViewProps } from '../view';
import { explain } from './explain';
import './explanation.css';
import type { Phrase } from './phrase';

export function Explanation({ run, cursor, selection, hover }: ViewProps) {
  const job = hover?.kind === 'job' ? hover.job : jobOf(selection ?? null);
  return <Sentence phrase={explain(run, cursor, job)} isLong={run.jobs.length > 1} />;
}

/** Makes a view of a function that says what is happening. */
export function captionOf(
  describe: (run: Run, cursor: Cursor, selection?: Target | null) => Phrase,
): ComponentType<ViewProps> {
  return function Caption({ run, cursor, selection }) {
    return <Sentence phrase={describe(run, cursor, selection)} />;
  };
}

export function Sentence({ phrase, isLong }: { phrase: Phrase; isLong?: boolean }) {
  return (
    <div className="explanation" data-long={isLong ? '' : undefined}>
      <p>
        {phrase.map((piece, index) => {
          if (typeof piece === 'string') return piece;
          // Keyed by the term, so that an open definition stays while the numbers change.
          return piece.term ? (
            <Term key={piece.text} id={piece.term}>
              {piece.text}
            </Term>
          ) : (
            <strong key={index}>{piece.text}</strong>
          );
        })}
      </p>
    </div>
  );
}
