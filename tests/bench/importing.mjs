// How the time to load a log or a graph grows with its size.
import { join } from 'node:path';
import { engineFolder } from '../../web/tools/paths.mjs';
import { largeFiles } from '../web/large-files.js';
import { byTurns, output, ratio, summary } from './harness.mjs';

const NATIVE = join(engineFolder, 'build/stealscope');

const loading = (input) => async () => {
  const start = performance.now();
  await output(NATIVE, ['check', '-'], { input });
  return (performance.now() - start) / 1000;
};

for (const [name, make] of Object.entries(largeFiles)) {
  const count = name.includes('log') ? 200_000 : 100_000;
  const { whole, tenth } = await byTurns({
    whole: loading(make(count)),
    tenth: loading(make(count / 10)),
  });
  const growth = ratio(whole, tenth).toFixed(1);
  console.log(`  ${name} of ${count}: ${summary(whole)}, ${growth} times as long as a tenth of it`);
}
