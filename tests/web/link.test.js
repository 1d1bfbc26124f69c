import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodePayload, encodePayload } from '../../web/src/app/share/codec';

const frozen = readFileSync(new URL('fixtures/link-version-1.txt', import.meta.url), 'utf8').trim();

test('a link of version 1 means what it meant when it was made', async () => {
  const { text, ...rest } = await decodePayload(frozen);
  expect(JSON.parse(text).title).toBe('Frozen δ');
  expect(rest).toEqual({
    seed: 7,
    time: 25e6,
    views: ['timeline'],
    selection: { kind: 'job', job: 1 },
  });
});

test('any text comes back, from characters that need no escaping in a URL', async () => {
  const state = { text: '\uFEFF// β = 3 🙂\r\n"</script>"\0'.repeat(20_000) };
  const payload = encodePayload(state);
  expect(payload).toMatch(/^1\.[\w-]+$/);
  expect(await decodePayload(payload)).toEqual(state);
});

test('punctuation after a link is ignored', async () => {
  expect(await decodePayload(`${frozen}).`)).toEqual(await decodePayload(frozen));
});

test('a long run of punctuation inside a link is refused, without backtracking over it', async () => {
  await expect(decodePayload(`1.${'.'.repeat(400_000)}x`)).rejects.toThrow('damaged');
});

test('a link cut anywhere is called damaged', async () => {
  for (let length = 0; length < frozen.length; length++)
    await expect(decodePayload(frozen.slice(0, length)), `${length}`).rejects.toThrow('damaged');
});

test('a changed character never gives another state', async () => {
  const state = await decodePayload(frozen);
  for (let at = 2; at < frozen.length; at++) {
    const changed = frozen.slice(0, at) + (frozen[at] === 'A' ? 'B' : 'A') + frozen.slice(at + 1);
    expect(await decodePayload(changed).catch(() => state)).toEqual(state);
  }
});

test('a newer version is refused as such', async () => {
  await expect(decodePayload(`2${frozen.slice(1)}`)).rejects.toThrow('newer Stealscope');
});

test.for([
  ['bytes', () => `"${'a'.repeat(65 << 20)}"`],
  ['values', () => `{"text":"\\"","views":[${'{},'.repeat(1e6)}{}]}`],
])('a link that unpacks to too many %s is refused as such', async ([, json]) => {
  const huge = deflateSync(json(), { level: 1 }).toString('base64url');
  await expect(decodePayload(`1.${huge}`)).rejects.toThrow('holds more than a link may');
});
