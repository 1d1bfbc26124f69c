import { lessons } from '../registry';
import { HOMEWORK_URL, lessonUrl } from './links';
import { useAllProgress } from './progress';

export function Contents({ unknown }: { unknown: string | null }) {
  const progress = useAllProgress();
  const done = lessons.filter(({ id }) => progress[id]?.reached).length;
  return (
    <div className="classroom essay">
      <h1>Lessons</h1>
      {unknown && (
        <p className="notice warning" role="alert">
          There is no lesson “{unknown}”.
        </p>
      )}
      <p>
        How do parallel programs share a machine’s cores? Start knowing only what a function call
        is, and end by writing a scheduling rule of your own. In each lesson you predict, watch, and
        then reach a goal. Every figure is the real scheduler, running in your browser.
      </p>
      <p className="actions">
        <a className="button primary" href={lessonUrl('tour')}>
          Take the one-minute tour
        </a>
        <span className="hint">
          {done} of {lessons.length} goals reached. Progress stays in this browser.
        </span>
      </p>
      <ol className="contents">
        {lessons.map(({ id, title }, index) => (
          <li key={id}>
            <a href={lessonUrl(id)} data-reached={progress[id]?.reached === true}>
              <span className="lesson-number">{index + 1}</span> {title}{' '}
              <small>
                {progress[id]?.reached
                  ? '✓ done'
                  : progress[id]?.predicted !== undefined && 'started'}
              </small>
            </a>
          </li>
        ))}
      </ol>
      <p className="actions">
        <a href={HOMEWORK_URL}>Practice and homework</a>
        <a href={lessonUrl('glossary')}>Glossary</a>
        <a href={lessonUrl('teachers')}>For teachers</a>
      </p>
    </div>
  );
}
