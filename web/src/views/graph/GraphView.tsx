import { lazy, Suspense } from 'react';
import { pictureOf } from '../picture/Picture';
import type { ViewProps } from '../view';

// The layout library stays out of the first screen's download.
const Graph = lazy(async () => ({
  default: pictureOf('Task graph', (await import('./graph')).drawGraph),
}));

export function GraphView(props: ViewProps) {
  return (
    <Suspense fallback={<div style={{ height: props.height ?? 272 }} />}>
      <Graph {...props} />
    </Suspense>
  );
}
