import { EngineError } from './error';

/** The engine's own limit, which it could apply only after the file was read and copied twice. */
const LARGEST_FILE = 128 << 20;

/** A file's bytes, for the engine. Rejects with an EngineError. */
export async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size <= LARGEST_FILE) return new Uint8Array(await file.arrayBuffer());
  const message = `the file is larger than the limit of ${LARGEST_FILE >> 20} MB`;
  throw new EngineError({ kind: 'bad-input', message, line: 0, column: 0 });
}
