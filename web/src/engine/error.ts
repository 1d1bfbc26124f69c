import { transferHandlers } from 'comlink';
import type { Problem } from './types';

export class EngineError extends Error implements Problem {
  readonly kind: Problem['kind'];
  readonly line: number;
  readonly column: number;

  constructor({ kind, message, line, column }: Problem) {
    super(message);
    this.name = 'EngineError';
    this.kind = kind;
    this.line = line;
    this.column = column;
  }
}

/** Whatever was thrown, as plain data. */
export function toProblem(thrown: unknown): Problem {
  if (thrown instanceof EngineError) {
    const { kind, message, line, column } = thrown;
    return { kind, message, line, column };
  }
  const cause = thrown instanceof Error ? thrown.message : String(thrown);
  return { kind: 'run-failed', message: `the engine failed: ${cause}`, line: 0, column: 0 };
}

// Left to itself, Comlink would carry only an error's message out of a worker.
const thrownValues = transferHandlers.get('throw')!;
transferHandlers.set('throw', {
  canHandle: thrownValues.canHandle,
  serialize: (thrown) => [toProblem((thrown as { value: unknown }).value), []],
  deserialize(problem) {
    throw new EngineError(problem as Problem);
  },
});
