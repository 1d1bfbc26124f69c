// A link's payload: a version, a dot, and JSON that is deflated (zlib) and in URL-safe base 64.
// zlib's checksum is what notices a link that was cut short or changed.
import { strToU8, zlibSync } from 'fflate';

const VERSION = 1;
/** A small link could otherwise unpack to more than the tab can hold. */
const LARGEST_BYTES = 64 << 20;

const damagedLink = () =>
  new Error(
    'This link is damaged. Mail and chat programs sometimes cut long links short: ' +
      'copy the whole of it, or ask for the scenario as a file.',
  );

function toBase64Url(bytes: Uint8Array) {
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64Url(text: string) {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

function limitSize() {
  let size = 0;
  return new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > LARGEST_BYTES) next.error(damagedLink());
      else next.enqueue(chunk);
    },
  });
}

/** Synchronous, unlike the browser's own compression, so that a link can be made in a click. */
export function encodePayload(value: unknown): string {
  return `${VERSION}.${toBase64Url(zlibSync(strToU8(JSON.stringify(value)), { level: 9 }))}`;
}

/** Rejects with a message for the reader. What it gives still has to be checked. */
export async function decodePayload(payload: string): Promise<unknown> {
  // Punctuation from the sentence round a link often comes with it.
  const [, version, data] = /^(\d+)\.([^.,;:!?)\]>'"]*)[.,;:!?)\]>'"]*$/.exec(payload) ?? [];
  if (Number(version) > VERSION)
    throw new Error(
      `This link was made by a newer Stealscope (link version ${version}; this one reads ${VERSION}).`,
    );
  try {
    if (Number(version) !== VERSION) throw damagedLink();
    const packed = new Blob([fromBase64Url(data)]).stream();
    const json = packed.pipeThrough(new DecompressionStream('deflate')).pipeThrough(limitSize());
    return await new Response(json).json();
  } catch {
    throw damagedLink();
  }
}
