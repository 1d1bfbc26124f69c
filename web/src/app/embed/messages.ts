// What a <steal-scope> element and its frame say to each other. A page may have kept an old copy of
// the element's script, so messages can be added but not changed.

export type ToFrame =
  | { type: 'connect'; scenario?: string | Uint8Array; problem?: string }
  | { type: 'play' }
  | { type: 'pause' }
  | { type: 'seek'; seconds: number };

/** But for `hello` and `height`, each becomes an event of that name on the element. */
export type ToPage =
  | { type: 'hello' }
  | { type: 'height'; pixels: number }
  | { type: 'ready' | 'ended' }
  | { type: 'runend' | 'exerciseresult' | 'error'; detail: unknown };

const VERSION = 1;

export function send(target: Window, origin: string, message: ToFrame | ToPage) {
  target.postMessage({ stealscope: VERSION, ...message }, origin);
}

/** The message, if it is one of ours and comes from that window. */
export function receive<Message>(event: MessageEvent, from: Window | null): Message | undefined {
  return from && event.source === from && event.data?.stealscope === VERSION
    ? event.data
    : undefined;
}
