// The stream model's vocabulary. It mirrors engine/src/stream/events.h, which says what each field holds.

export const StreamKind = {
  Kernel: 96,
  Queue: 97,
  KernelEnds: 98,
  Round: 99,
  Length: 104,
  Ready: 105,
  Move: 106,
  State: 107,
} as const;

export const KernelKind = { Sequential: 0, Ordered: 1, Unordered: 2 } as const;

/** `Unknown` is not the engine's: a real thread dropped the events that would say. */
export const Doing = { Idle: 0, Running: 1, Searching: 2, Stalled: 3, Unknown: 255 } as const;

export const Block = { Ticket: 3, Commit: 4, Barrier: 5 } as const;

export const Reason = {
  Start: 0,
  Empty: 1,
  Full: 2,
  Backward: 3,
  Forward: 4,
  LongWait: 5,
  Steal: 6,
  NoThread: 7,
  Planned: 8,
} as const;
