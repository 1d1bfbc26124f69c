// Adds to the built app what makes it a site: the two scripts with fixed names, the template of the
// one-file export, and the files for hosts.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { hostFiles } from './host-files.mjs';
import { root, siteFolder } from './paths.mjs';
import { stampRelease } from './release.mjs';

const webFolder = join(root, 'web');

const scripts = {
  'service-worker.js': 'src/app/hosting/service-worker.ts',
};

/** @param {string} name @param {string} entry */
function buildScript(name, entry) {
  return build({
    configFile: false,
    root: webFolder,
    logLevel: 'warn',
    publicDir: false,
    build: {
      emptyOutDir: false,
      lib: { entry, formats: ['iife'], name: 'stealscope', fileName: () => name },
    },
  });
}

/** @returns {import('vite').Plugin} */
export function site() {
  return {
    name: 'stealscope-site',
    apply: 'build',
    async writeBundle() {
      for (const [name, entry] of Object.entries(scripts)) await buildScript(name, entry);
      for (const [name, text] of Object.entries(hostFiles))
        writeFileSync(join(siteFolder, name), text);
      stampRelease(siteFolder);
    },
  };
}
