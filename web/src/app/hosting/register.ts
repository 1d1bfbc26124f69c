/** How long a first visit waits for threads before it starts without them. */
const PATIENCE_MILLISECONDS = 5000;

const never = new Promise<never>(() => {});

async function register() {
  await navigator.serviceWorker.register('./service-worker.js');
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage('keep the release');
  return true;
}

function wasReloaded() {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.type !== 'navigate';
}

/**
 * Starts the service worker, and reloads the page if that will give it threads. A page that has
 * come from a reload never reloads, so there can be no loop.
 */
export async function prepareHosting(): Promise<void> {
  // Frames stay light, and browsers often refuse them a service worker anyway.
  if (import.meta.env.MODE !== 'production' || window.top !== window) return;
  if (!('serviceWorker' in navigator)) return;

  const reloadWouldHelp = !crossOriginIsolated && !navigator.serviceWorker.controller;
  const registered = register().catch(() => false);
  if (!reloadWouldHelp || wasReloaded()) return;

  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, false));
  if (!(await Promise.race([registered, late]))) return;
  location.reload();
  await never;
}
