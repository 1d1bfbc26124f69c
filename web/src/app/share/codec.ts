// A link's payload: a version, a dot, and JSON that is deflated (zlib) and in URL-safe base 64.
// zlib's checksum is what notices a link that was cut short or changed.
import { strToU8, zlibSync } from 'fflate';
import { unpack } from './unpack';

const VERSION = 1;
/** A small link could otherwise unpack to more than the tab can hold. */
const LARGEST_BYTES = 64 << 20;
const MOST_VALUES = 10_000;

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

/** A state has a few dozen values. Parsing millions would hold up the page. */
function hasFewValues(json: string): boolean {
  let values = 0;
  for (let at = 0, isText = false; at < json.length && values <= MOST_VALUES; at++) {
    if (json[at] === '"') isText = !isText;
    else if (json[at] === '\\') at++;
    else if (!isText && ',[{'.includes(json[at])) values++;
  }
  return values <= MOST_VALUES;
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
    const unpacked = await unpack(new Blob([fromBase64Url(data)]), 'deflate', LARGEST_BYTES);
    const json = await unpacked?.text();
    if (json !== undefined && hasFewValues(json)) return JSON.parse(json);
  } catch {
    throw damagedLink();
  }
  throw new Error(
    `This link holds more than a link may (${LARGEST_BYTES >> 20} MB of scenario). Ask for the scenario as a file.`,
  );
}
