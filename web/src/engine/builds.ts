/** The single-threaded build does everything but run on the real clock, and loads on any page. */
export type BuildName = 'single' | 'threaded';

/** A compiled module, which workers share, and the URL of the script that starts it. */
export interface Build {
  module: WebAssembly.Module;
  glue: string;
}

function filesOf(name: BuildName) {
  if (name === 'single')
    return {
      glue: new URL('../../../engine/build/wasm/single.js', import.meta.url),
      binary: new URL('../../../engine/build/wasm/single.wasm', import.meta.url),
    };
  // The bundler drops what follows from the one-file app, which has no threads.
  if (import.meta.env.MODE === 'single-file') throw new Error('this page has no threaded engine');
  return {
    glue: new URL('../../../engine/build/wasm/threaded.js', import.meta.url),
    binary: new URL('../../../engine/build/wasm/threaded.wasm', import.meta.url),
  };
}

const loaded = new Map<BuildName, Promise<Build>>();

async function compile(name: BuildName): Promise<Build> {
  const { glue, binary } = filesOf(name);
  const response = await fetch(binary);
  if (!response.ok) throw new Error(`${response.url} could not be loaded (${response.status})`);
  // Streaming lets the browser cache the machine code, but needs a type that some hosts lack.
  const module =
    response.headers.get('Content-Type') === 'application/wasm'
      ? await WebAssembly.compileStreaming(response)
      : await WebAssembly.compile(await response.arrayBuffer());
  return { module, glue: glue.href };
}

export function loadBuild(name: BuildName): Promise<Build> {
  let build = loaded.get(name);
  if (!build) {
    build = compile(name);
    loaded.set(name, build);
    build.catch(() => loaded.delete(name));
  }
  return build;
}
