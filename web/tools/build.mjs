// The steps of a build. Each does the ones that it needs first, and only what has changed.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { emscriptenEnvironment } from './emscripten.mjs';
import { root } from './paths.mjs';
import { Failure, parallelJobs, run, say, tool, which } from './process.mjs';

export function installDependencies() {
  const stamp = join(root, 'node_modules', '.stealscope-lock');
  const lockHash = () =>
    createHash('sha256')
      .update(readFileSync(join(root, 'package-lock.json')))
      .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lockHash()) return;
  say('installing the npm packages');
  // An outer npm command's settings reach this one through the environment.
  const settings = ['--include=dev', '--global=false', '--dry-run=false', '--prefix', root];
  run('npm', ['install', '--no-save', '--ignore-scripts', '--loglevel=error', ...settings]);
  writeFileSync(stamp, lockHash());
}

/**
 * @param {string[]} targets
 * @param {NodeJS.ProcessEnv} [env]
 */
export function make(targets, env) {
  if (!which('make')) throw new Failure('building needs GNU make (on Windows, build in WSL)');
  run('make', ['-s', '-C', 'engine', parallelJobs, ...targets], { env });
}

/** @param {'wasm' | 'wasm-app' | 'wasm-cli'} target */
export function buildWasm(target = 'wasm') {
  const env = emscriptenEnvironment();
  if (!existsSync(join(root, 'engine/build/wasm'))) say('compiling the engine to WebAssembly');
  make([target], env);
}

export function buildSite() {
  installDependencies();
  buildWasm('wasm-app');
  // A test runner's NODE_ENV would select React's development build.
  const env = { ...process.env, NODE_ENV: 'production' };
  run(tool('vite'), ['build', 'web', '--logLevel=warn'], { env });
}
