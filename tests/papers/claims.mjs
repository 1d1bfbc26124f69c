// `npm run papers [-- PAPER... --write --reuse]`: each published claim beside what we simulate.
// A paper's module exports functions that each return rows of [source, claim, ours, verdict].
import { markdownTable, publish } from './measure.mjs';

const PAPERS = ['saws', 'cilk', 'amcilk', 'coscheduling', 'danbi'];

const named = process.argv.slice(2).filter((word) => !['--write', '--reuse'].includes(word));
const unknown = named.find((name) => !PAPERS.includes(name));
if (unknown) {
  console.error(`There is no paper "${unknown}". The papers are ${PAPERS.join(', ')}.`);
  process.exit(2);
}

for (const paper of named.length ? named : PAPERS) {
  const { default: experiments } = await import(`./${paper}.mjs`);
  const rows = experiments.flatMap((experiment) => experiment());
  publish(`${paper} claims`, markdownTable(['Source', 'Claim', 'Here', 'Verdict'], rows));
}
