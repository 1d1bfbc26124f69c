import { Sentence } from '../explanation/Explanation';
import type { ViewProps } from '../view';
import { explainStream } from './explain';

export function StreamExplanation({ run, cursor, selection }: ViewProps) {
  return <Sentence phrase={explainStream(run, cursor, selection)} />;
}
