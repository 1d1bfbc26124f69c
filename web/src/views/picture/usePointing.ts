import { useEffect, useRef, useState } from 'react';
import type { KeyboardEvent, MouseEvent, PointerEvent, RefObject } from 'react';
import { sameTarget, type ViewProps } from '../view';
import { contains, timeAtX, type Drawing, type Point, type Region } from './drawing';
import { panned, zoomed } from './zoom';

const DRAG_THRESHOLD = 4;
const ARROWS: Partial<Record<string, number>> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

/** Where the user points: a place for a mouse or finger, a region's number for the keyboard. */
type Aim = { point: Point } | { position: number } | null;

export type Interaction = Omit<ViewProps, 'run' | 'cursor'>;

function pointIn(element: Element, drawing: Drawing, event: { clientX: number; clientY: number }) {
  const bounds = element.getBoundingClientRect();
  const scale = drawing.width / bounds.width;
  return { x: (event.clientX - bounds.left) * scale, y: (event.clientY - bounds.top) * scale };
}

function regionOf(drawing: Drawing | undefined, aim: Aim): Region | undefined {
  if (!drawing || !aim) return undefined;
  return 'point' in aim ? drawing.regionAt(aim.point) : drawing.regions[aim.position];
}

/** Pointing, selecting, seeking and zooming in a picture, by mouse, touch and keyboard. */
export function usePointing(
  element: RefObject<HTMLElement | null>,
  drawing: Drawing | undefined,
  { selection, hover, onSelect, onHover, onSeek, onZoom }: Interaction,
) {
  const [aim, setAim] = useState<Aim>(null);
  const pressed = useRef(new Map<number, Point>());
  const dragged = useRef(false);
  const area = drawing?.timeArea;

  function aimAt(next: Aim) {
    setAim(next);
    const target = regionOf(drawing, next)?.target ?? null;
    if (!sameTarget(target, hover)) onHover?.(target);
  }

  function choose(region: Region | undefined) {
    const target = region?.target ?? null;
    if (region?.activate) region.activate();
    else onSelect?.(sameTarget(target, selection) ? null : target);
  }

  /** One pointer scrubs, or pans once zoomed in; two pinch. */
  function drag(id: number, from: Point, to: Point) {
    if (!area) return;
    const other = [...pressed.current].find(([otherId]) => otherId !== id)?.[1];
    if (other) {
      const factor =
        Math.max(1, Math.abs(to.x - other.x)) / Math.max(1, Math.abs(from.x - other.x));
      onZoom?.(zoomed(area, factor, timeAtX(area, other.x)));
    } else if (area.range[1] - area.range[0] < area.whole[1] - area.whole[0] && onZoom) {
      onZoom(panned(area, from.x - to.x));
    } else {
      onSeek?.(timeAtX(area, to.x));
    }
  }

  // React's own wheel listener is passive, and so cannot keep the page from zooming.
  useEffect(() => {
    const node = element.current;
    if (!node || !drawing || !area || !onZoom) return;
    const onWheel = (event: WheelEvent) => {
      const point = pointIn(node, drawing, event);
      if (event.ctrlKey || event.metaKey) {
        const factor = Math.exp(-Math.max(-50, Math.min(50, event.deltaY)) / 100);
        onZoom(zoomed(area, factor, timeAtX(area, point.x)));
      } else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
        onZoom(panned(area, event.deltaX));
      } else {
        return;
      }
      event.preventDefault();
    };
    node.addEventListener('wheel', onWheel, { passive: false });
    return () => {
      node.removeEventListener('wheel', onWheel);
    };
  }, [element, drawing, area, onZoom]);

  const handlers = drawing && {
    // A click must not take the focus, or the arrows of a clicker would stop stepping the run.
    onMouseDown(event: MouseEvent) {
      event.preventDefault();
    },
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      if (pressed.current.size === 0) dragged.current = false;
      pressed.current.set(event.pointerId, pointIn(event.currentTarget, drawing, event));
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      const point = pointIn(event.currentTarget, drawing, event);
      const from = pressed.current.get(event.pointerId);
      if (!from) {
        aimAt({ point });
      } else if (area && (dragged.current || Math.abs(point.x - from.x) > DRAG_THRESHOLD)) {
        dragged.current = true;
        setAim(null);
        drag(event.pointerId, from, point);
        pressed.current.set(event.pointerId, point);
      }
    },
    onPointerUp(event: PointerEvent) {
      if (!pressed.current.delete(event.pointerId) || dragged.current) return;
      const point = pointIn(event.currentTarget, drawing, event);
      setAim({ point });
      const region = drawing.regionAt(point);
      const seeks = area && onSeek && contains(area, point);
      if (seeks) onSeek(timeAtX(area, point.x));
      // A press that seeks lands on some job or core by chance, but on a frame only by choice.
      if (!seeks || region?.target?.kind === 'frame') choose(region);
    },
    onPointerCancel(event: PointerEvent) {
      pressed.current.delete(event.pointerId);
    },
    onPointerLeave(event: PointerEvent) {
      // A finger leaves as it lifts, and its tooltip should stay.
      if (event.pointerType !== 'touch') aimAt(null);
    },
    onBlur() {
      aimAt(null);
    },
    onKeyDown(event: KeyboardEvent) {
      const count = drawing.regions.length;
      const step = ARROWS[event.key];
      const region = regionOf(drawing, aim);
      if (step && count) {
        const position = aim && 'position' in aim ? aim.position + step : Math.min(step, 0);
        aimAt({ position: (position + count) % count });
      } else if (event.key === 'Enter' && region) {
        choose(region);
      } else if (event.key === 'Escape' && (region ?? selection)) {
        aimAt(null);
        onSelect?.(null);
      } else {
        return;
      }
      event.preventDefault();
      event.stopPropagation();
    },
  };

  // A finger's tooltip goes with the next touch anywhere.
  const isPointing = aim !== null && 'point' in aim;
  useEffect(() => {
    if (!isPointing) return;
    const clear = () => {
      setAim(null);
    };
    document.addEventListener('pointerdown', clear);
    return () => {
      document.removeEventListener('pointerdown', clear);
    };
  }, [isPointing]);

  return { handlers, region: regionOf(drawing, aim), byKeyboard: aim !== null && !isPointing };
}
