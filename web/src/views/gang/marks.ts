// How activities and core states look, in every picture of the gang model. A colour and a letter
// stand for a gang as the programmer gave it, so here the target that is called a job is a gang.
import type { EventIndex, Run } from '../../trace';
import {
  CORE_STATE_NAMES,
  CoreState,
  coresAt,
  gangHistory,
  partAt,
  UNKNOWN_STATE,
  type Activity,
  type CoreStatus,
} from '../../trace/gang';
import type { Key } from '../chart/legend';
import {
  jobColor,
  jobLetter,
  LINE,
  LINE_STRONG,
  MUTED,
  onJobColor,
  SUNKEN,
  SURFACE,
  WARNING,
  type Color,
} from '../colors';
import type { Style } from '../picture/drawing';
import { emphasis, hasEnded, type Scene, type Target } from '../view';

export const PANEL_HEIGHT = 230;

export interface Look {
  color: Color;
  /** For text on `color`. */
  onColor: Color;
  /** Of its gang; empty without one. */
  letter: string;
  opacity: number;
  target: Target | null;
}

export function gangLook(scene: Scene, gang: number | undefined): Look {
  if (gang === undefined) {
    return {
      color: MUTED,
      onColor: SURFACE,
      letter: '',
      opacity: emphasis(scene, -1),
      target: null,
    };
  }
  return {
    color: jobColor(gang),
    onColor: onJobColor(gang),
    letter: jobLetter(gang),
    opacity: emphasis(scene, gang),
    target: { kind: 'job', job: gang },
  };
}

export function lookOf(scene: Scene, activity: Activity | undefined, index: EventIndex): Look {
  return gangLook(scene, activity && partAt(activity, index)?.gang);
}

export function stateStyle(state: number, color: Color): Style {
  switch (state) {
    case CoreState.Computing:
      return { fill: color, mark: 'computing' };
    case CoreState.BusyWaiting:
      return { fill: color, hatched: true, mark: 'busy-waiting' };
    case CoreState.Switching:
      return { fill: LINE_STRONG, mark: 'switching' };
    case UNKNOWN_STATE:
      return { fill: WARNING, tint: 0.25, mark: 'gap' };
    default:
      return { fill: SUNKEN, mark: 'idle' };
  }
}

export function stateKeys(run: Run, color: Color): Key[] {
  const states: number[] = [
    CoreState.Computing,
    CoreState.BusyWaiting,
    CoreState.Switching,
    CoreState.Idle,
  ];
  if (run.gaps.length) states.push(UNKNOWN_STATE);
  return states.map((state) => ({
    label: CORE_STATE_NAMES[state] ?? '',
    style: {
      ...stateStyle(state, color),
      stroke: state === CoreState.Idle ? LINE : undefined,
      mark: undefined,
    },
  }));
}

/** Such as "activity 59 of gang C". */
export function nameOf(activity: Activity, index: EventIndex): string {
  const gang = partAt(activity, index)?.gang;
  return `activity ${activity.name}${gang === undefined ? '' : ` of gang ${jobLetter(gang)}`}`;
}

export function describeCore(
  run: Run,
  core: number,
  status: CoreStatus,
  index: EventIndex,
): string {
  if (!status.activity) return `Core ${core}: ${CORE_STATE_NAMES[status.state] ?? ''}`;
  const who = nameOf(status.activity, index);
  if (status.state === CoreState.Switching) return `Core ${core} switches to ${who}`;
  if (status.state === CoreState.Computing) return `Core ${core}: ${who} computes`;
  const object = gangHistory(run).objects[status.object ?? -1];
  return `Core ${core}: ${who} busy waits at object ${object?.name ?? ''}`;
}

/** Undefined unless the scheduler finds its working sets at run time. */
export function thetaOf(run: Run): number | undefined {
  const { theta } = run.info.scheduler;
  return typeof theta === 'number' ? theta : undefined;
}

/** Once the run has ended they are all idle. */
export function coresNow({ run, cursor }: Scene): CoreStatus[] {
  return coresAt(run, hasEnded(run, cursor) ? 0 : cursor.index);
}
