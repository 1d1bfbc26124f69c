// Downloads and compressed data can be of any size, whatever they seem to be.

/** The most that the app opens, which only a trace may be. */
export const LARGEST_FILE = 512 << 20;

/** A browser unpacks all of a piece at once, to as much as a thousand times its size. */
const PIECE_BYTES = 32 << 10;

/** Undefined as soon as the stream passes `mostBytes`. Rejects if the stream fails. */
export async function gather(stream: ReadableStream<Uint8Array>, mostBytes: number) {
  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > mostBytes) next.terminate();
      else next.enqueue(chunk);
    },
  });
  const blob = await new Response(stream.pipeThrough(counter)).blob();
  return size > mostBytes ? undefined : blob;
}

/** Undefined if it holds more than `mostBytes`. Rejects if it is damaged. */
export function unpack(packed: Blob, format: CompressionFormat, mostBytes: number) {
  let start = 0;
  const pieces = new ReadableStream<BufferSource>({
    async pull(next) {
      if (start >= packed.size) return next.close();
      next.enqueue(new Uint8Array(await packed.slice(start, (start += PIECE_BYTES)).arrayBuffer()));
    },
  });
  return gather(pieces.pipeThrough(new DecompressionStream(format)), mostBytes);
}
