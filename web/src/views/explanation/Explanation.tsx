import { Term } from '../glossary';
import { jobOf, type ViewProps } from '../view';
import { explain } from './explain';
import './explanation.css';
import type { Phrase } from './phrase';

export function Explanation({ run, cursor, selection, hover }: ViewProps) {
  const job = hover?.kind === 'job' ? hover.job : jobOf(selection ?? null);
  return <Sentence phrase={explain(run, cursor, job)} isLong={run.jobs.length > 1} />;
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
