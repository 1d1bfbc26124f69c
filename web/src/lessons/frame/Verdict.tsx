import type { ReactNode } from 'react';

/** Stays in the page while it is empty, so that screen readers announce what comes. */
export function Verdict({ right, children }: { right: boolean | undefined; children: ReactNode }) {
  return (
    <p className="verdict" role="status" data-right={right}>
      {right !== undefined && <b>{right ? '✓ Right. ' : '✗ Not quite. '}</b>}
      {children}
    </p>
  );
}
