// Scenarios that come from neither a link nor the app: an instructor's URL, and a one-file export.
import { gather, LARGEST_FILE } from './unpack';

/** Rejects with a message for the reader. */
export async function fetchFile(address: string): Promise<File> {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error(`A scenario's address starts with https://, and “${address}” does not.`);
  const response = await fetch(url, { cache: 'no-cache' }).catch(() => {
    const advice =
      url.origin === location.origin
        ? 'Check the connection.'
        : 'Check the address, and that its server sends “Access-Control-Allow-Origin: *”.';
    throw new Error(`${url} could not be loaded. ${advice}`);
  });
  if (!response.ok)
    throw new Error(`${url} could not be loaded: the server answered ${response.status}.`);
  if (response.headers.get('Content-Type')?.startsWith('text/html'))
    throw new Error(`${url} is a web page. Give the address of the scenario's file itself.`);
  const blob = response.body ? await gather(response.body, LARGEST_FILE) : new Blob();
  if (!blob) throw new Error(`${url} is larger than the limit of ${LARGEST_FILE >> 20} MB.`);
  return new File([blob], url.pathname.split('/').at(-1) || url.host);
}

/** The text that `stealscope export --html` put in this page. */
export function packedScenario(): string | undefined {
  const json = document.getElementById('packed-scenario')?.textContent;
  return json ? JSON.parse(json) : undefined;
}
