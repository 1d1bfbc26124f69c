// The page that drawing.mjs times: the views, with no player round them.
import { Suspense } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { cursorAt, decodeTrace } from '../../web/src/trace';
import { findView } from '../../web/src/views';
import '../../web/src/views/theme.css';

const FRAMES = 120;
const MOTION_FRAMES = 24;

/** Milliseconds from the start of a frame until the page has been laid out and painted. */
function timeFrame(render) {
  return new Promise((resolve) => {
    requestAnimationFrame(() => {
      const start = performance.now();
      flushSync(render);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - start);
      port2.postMessage(null);
    });
  });
}

async function timeFrames(render) {
  const times = [];
  for (let frame = 0; frame < FRAMES; frame++) times.push(await timeFrame(() => render(frame)));
  return times;
}

const root = createRoot(document.querySelector('main'));

window.load = async (url) => {
  const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  const start = performance.now();
  [window.run] = decodeTrace(bytes).runs;
  return { events: window.run.events.length, decoding: performance.now() - start };
};

window.measure = async (ids) => {
  const { run } = window;
  const show = (cursor, zoom = null) =>
    root.render(
      ids.map((id) => {
        const { Component } = findView(run, id);
        return (
          <Suspense key={id}>
            <Component run={run} cursor={cursor} zoom={zoom} />
          </Suspense>
        );
      }),
    );
  const start = performance.now();
  flushSync(() => show(cursorAt(run, 0)));
  // Some views load their code when first shown.
  const isDrawn = () =>
    document.querySelector('main').childElementCount === ids.length &&
    document.querySelector(`.picture[data-marks]:not([data-marks=""])`);
  while (!isDrawn()) await timeFrame(() => {});
  const opening = performance.now() - start;

  // The whole run in ten seconds, so that every frame has a burst of steals in the air.
  const pace = run.end / 600;
  const playing = await timeFrames((frame) => {
    const time = run.end / 2 + frame * pace;
    const motion = MOTION_FRAMES * pace;
    show(cursorAt(run, time, { since: time - motion, progress: (then) => (time - then) / motion }));
  });
  const scattered = (frame) => run.end * ((frame * 0.618034) % 1);
  const seeking = await timeFrames((frame) => show(cursorAt(run, scattered(frame))));
  const zooming = await timeFrames((frame) => show(cursorAt(run, 0), [0, run.end * 0.95 ** frame]));
  flushSync(() => root.render(null));
  return { opening, playing, seeking, zooming };
};
