/** Why this page cannot run real threads, or undefined if it can. */
export function whyNoThreads(): string | undefined {
  if (import.meta.env.MODE === 'single-file') return 'A page saved as one file has no threads.';
  if (globalThis.crossOriginIsolated && typeof SharedArrayBuffer === 'function') return undefined;
  if (!isSecureContext) return 'Browsers give threads only to pages on HTTPS or localhost.';
  if (window.top !== window) return 'This browser gives no threads to the page in this frame.';
  return 'Browsers give threads only to cross-origin isolated pages, and this one is not.';
}
