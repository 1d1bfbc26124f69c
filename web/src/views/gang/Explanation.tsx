import { Sentence } from '../explanation/Explanation';
import type { ViewProps } from '../view';
import { explainGangs } from './explain';

export function GangExplanation({ run, cursor }: ViewProps) {
  return <Sentence phrase={explainGangs(run, cursor)} />;
}
