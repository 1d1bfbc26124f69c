import type { Lease } from './pool';
import { whyNoThreads } from './support';
import type { Description, OpenOptions, Source } from './types';

/** Opens a scenario in a worker, on the simulated clock if the page cannot have the real one. */
export async function open(lease: Lease, source: Source, options: OpenOptions) {
  const asked: Description = await lease.ask((api) => api.open(source, options));
  const fallback = asked.clock === 'real' ? whyNoThreads() : undefined;
  if (!fallback) return asked;
  const simulated = await lease.ask((api) => api.open(source, { ...options, clock: 'simulated' }));
  return { ...simulated, fallback };
}
