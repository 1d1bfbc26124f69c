import { terms } from '../../views/glossary';

export function Glossary() {
  const sorted = Object.values(terms).sort((a, b) => a.name.localeCompare(b.name, 'en'));
  return (
    <div className="classroom essay">
      <h1>Glossary</h1>
      <dl>
        {sorted.map(({ name, meaning }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
