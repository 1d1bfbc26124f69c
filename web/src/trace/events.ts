// The vocabulary of a trace. It mirrors engine/src/trace/events.h, which says what each field holds.

export type Nanoseconds = number;
/** A position in a run's events, from 0. */
export type EventIndex = number;

export const NO_CORE = 0xffff;
/** No job, deque, frame or name. */
export const NONE = 0xffffffff;
export const NO_ARGUMENT = -0x80000000;

export const Kind = {
  Quantum: 1,
  JobArrives: 2,
  JobEnds: 3,
  Input: 4,
  Desire: 5,
  Decision: 6,
  Round: 7,
  Deal: 8,
  Allotment: 9,
  Grant: 10,
  Cores: 11,
  Release: 12,
  ReleaseEnds: 13,
  Retune: 14,
  Gap: 15,
  Detail: 16,
  State: 20,
  Steal: 21,
  Probe: 22,
  Orphan: 23,
  Mug: 24,
  Snapshot: 25,
  SnapshotFrame: 26,
  Run: 27,
  Frame: 40,
  Push: 41,
  Pop: 42,
  Return: 43,
  Sync: 44,
  Cost: 45,
} as const;

export const WorkerState = {
  Sleeping: 0,
  Working: 1,
  Stealing: 2,
  Mugging: 3,
  Parked: 4,
  Overhead: 5,
} as const;

/** Indexed by a WorkerState. */
export const STATE_NAMES = [
  'sleeping',
  'working',
  'stealing',
  'mugging',
  'parked',
  'overhead',
] as const;

/** Indexed by the detail of an Input event. */
export const INPUT_NAMES = [
  'desire',
  'allotment',
  'busy',
  'ready',
  'utilization',
  'steals',
  'frames',
] as const;

export const DecisionCause = { JobStarts: 0, JobExits: 1, Timer: 2, Request: 3 } as const;
export const Deal = { Desire: 0, Share: 1, Spare: 2 } as const;
export const RunCause = { Root: 0, Joined: 1, Caller: 2, Taken: 3 } as const;

export function isBusy(state: number): boolean {
  return state === WorkerState.Working || state === WorkerState.Mugging;
}

export function isThief(state: number): boolean {
  return state === WorkerState.Stealing || state === WorkerState.Parked;
}
