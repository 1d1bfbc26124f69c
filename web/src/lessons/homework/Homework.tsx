import { Practice } from '../exercises/Practice';
import { HOMEWORK_URL, practiceUrl } from '../frame/links';
import { useKindTitles } from '../frame/PracticeLinks';
import { OpenSet } from './OpenSet';

function PracticePage({ kind, seed }: { kind: string; seed: number }) {
  const titles = useKindTitles();
  return (
    <div className="classroom essay">
      <p className="hint">
        <a href={HOMEWORK_URL}>Homework</a> · practice
      </p>
      <h1>{titles[kind.toLowerCase()] ?? 'Practice'}</h1>
      <Practice kind={kind} seed={seed} />
      <form className="actions">
        <a className="button" href={practiceUrl(kind, (seed || 0) + 1)}>
          Another problem
        </a>
        <input type="hidden" name="page" value="homework" />
        <input type="hidden" name="exercise" value={kind} />
        <label>
          Seed{' '}
          <input
            key={seed}
            className="field seed"
            type="number"
            name="seed"
            required
            min={0}
            defaultValue={seed || 0}
          />
        </label>
        <button className="button">Go</button>
      </form>
      <p className="hint">
        The same problem at a terminal:{' '}
        <code>
          stealscope exercise {kind} --seed {seed}
        </code>
      </p>
    </div>
  );
}

/** With a kind, one practice problem; otherwise the kinds, and the student's problem set. */
export function Homework({ kind, seed }: { kind: string | null; seed: string | null }) {
  const titles = useKindTitles();
  if (kind) return <PracticePage kind={kind} seed={Number(seed ?? 1)} />;
  return (
    <div className="classroom essay">
      <h1>Homework</h1>
      <h2>For practice</h2>
      <p>As many problems as you like, marked at once, with the answer on request.</p>
      <ul className="contents kinds">
        {Object.entries(titles).map(([name, title]) => (
          <li key={name}>
            <a href={practiceUrl(name)}>{title}</a>
          </li>
        ))}
      </ul>
      <h2>For marks</h2>
      <OpenSet />
    </div>
  );
}
