import { useEffect, useState } from 'react';

/** How much larger everything is drawn for a projector. */
export const PRESENTATION_SCALE = 1.3;

/** Presentation mode: larger, without the top bar, and full screen where the browser allows it. */
export function usePresenting() {
  const [presenting, setPresenting] = useState(false);
  useEffect(() => {
    if (!presenting) return;
    const root = document.documentElement;
    const leave = () => document.fullscreenElement || setPresenting(false);
    root.style.fontSize = `${PRESENTATION_SCALE * 100}%`;
    root.requestFullscreen?.().catch(() => {});
    document.addEventListener('fullscreenchange', leave);
    return () => {
      root.style.fontSize = '';
      document.removeEventListener('fullscreenchange', leave);
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, [presenting]);
  return [presenting, setPresenting] as const;
}
