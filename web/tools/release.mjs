// Tells a site's service worker which files make up the release.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';

const WORKER = 'service-worker.js';
const STAMP = /^const release = (\{"id".*\});\r?\n/;
/** For the host or for the command line; a browser never asks for them. */
const NOT_SERVED = /^([._]|service-worker\.js$|single-file\.html$)/;

/**
 * Paths relative to the folder, with forward slashes.
 * @param {string} folder
 */
export function listFiles(folder) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => statSync(join(folder, file)).isFile())
    .map((file) => file.replaceAll(sep, '/'))
    .sort();
}

/**
 * A change to any file changes the worker's script, which is what makes browsers update.
 * @param {string} folder
 * @param {string[]} [files] the site's own, if the folder has others too
 */
export function stampRelease(folder, files = listFiles(folder)) {
  const served = files.filter((file) => !NOT_SERVED.test(file));
  const hash = createHash('sha256');
  for (const file of served) hash.update(file).update(readFileSync(join(folder, file)));
  const release = { id: hash.digest('hex').slice(0, 16), files: served };
  const script = readFileSync(join(folder, WORKER), 'utf8').replace(STAMP, '');
  writeFileSync(join(folder, WORKER), `const release = ${JSON.stringify(release)};\n${script}`);
}

/**
 * The files of the release in a folder; none if it holds no release.
 * @param {string} folder
 * @returns {string[]}
 */
export function releasedFiles(folder) {
  const path = join(folder, WORKER);
  const stamp = existsSync(path) && STAMP.exec(readFileSync(path, 'utf8'));
  return stamp ? JSON.parse(stamp[1]).files : [];
}
