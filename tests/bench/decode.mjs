// Does to a trace what the app does before it can draw the end of it.
import { readFileSync } from 'node:fs';
import { decodeTrace, jobUsage, machineAt } from '../../web/src/trace';

for (const run of decodeTrace(readFileSync(process.argv[2])).runs) {
  machineAt(run, run.events.length);
  jobUsage(run, 0);
}
