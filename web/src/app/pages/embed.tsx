import { lazy, use, useRef, type ReactNode } from 'react';
import { describe, EngineError } from '../../engine';
import { describeProblem } from '../../player';
import '../embed/embed.css';
import { EmbeddedScenario } from '../embed/EmbeddedScenario';
import { connect, tell, useReportedHeight } from '../embed/host';
import { embedOptionsOf } from '../embed/options';
import { openAddress } from '../lab/opening';
import { scenarioOf } from '../scenarios';
import { optionsOf } from '../state';

const EmbeddedLesson = lazy(() => import('../embed/EmbeddedLesson'));

async function load(): Promise<ReactNode> {
  const query = new URLSearchParams(location.search);
  const options = embedOptionsOf(query);
  const { scenario, problem } = (await connect(query)) ?? {};
  if (problem) throw new Error(problem);
  if (query.has('figure') || query.has('exercise'))
    return <EmbeddedLesson query={query} hasHeader={options.controls.includes('lab')} />;

  const file = scenario ? new File([scenario as BlobPart], 'The scenario') : undefined;
  const opening = await openAddress(file);
  if (opening.problem) throw new Error(opening.problem);
  if (opening.trace) return <EmbeddedScenario {...{ opening, options }} />;
  const text = scenarioOf(opening.state);
  if (text === undefined) throw new Error(`No scenario is called “${opening.state.scenario}”.`);
  const description = await describe(text, optionsOf(opening.state));
  return <EmbeddedScenario {...{ opening, description, options }} />;
}

/** Unlike the Lab, an embed shows nothing in place of what its page asked for. */
function refuse(error: Error): ReactNode {
  const { line = 0, column = 0 } = error instanceof EngineError ? error : {};
  document.documentElement.dataset.state = 'error';
  tell({ type: 'error', detail: { message: error.message, line, column } });
  return (
    <p className="notice danger" role="alert">
      {error instanceof EngineError ? describeProblem(error) : error.message}
    </p>
  );
}

const content = load().catch(refuse);

export default function EmbedPage() {
  const element = useRef<HTMLElement>(null);
  useReportedHeight(element);
  return (
    <main ref={element} className="embed">
      {use(content)}
    </main>
  );
}
