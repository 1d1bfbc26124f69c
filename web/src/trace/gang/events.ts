// The gang model's vocabulary. It mirrors engine/src/gang/events.h, which says what each field holds.

export const GangKind = {
  Activity: 64,
  Object: 65,
  Member: 66,
  Part: 67,
  Round: 68,
  Rate: 69,
  Set: 70,
  Slot: 71,
  Batch: 72,
  State: 80,
} as const;

export const CoreState = { Idle: 0, Computing: 1, BusyWaiting: 2, Switching: 3 } as const;
/** Not the engine's: a real thread dropped the events that would say. */
export const UNKNOWN_STATE = 4;

/** Indexed by a CoreState, or UNKNOWN_STATE. */
export const CORE_STATE_NAMES = [
  'idle',
  'computing',
  'busy waiting',
  'switching',
  'not recorded',
] as const;

/** What a round made of an object: under θ, inside a working set, or cut to fit the machine. */
export const Verdict = { Slow: 0, Joined: 1, Cut: 2 } as const;
