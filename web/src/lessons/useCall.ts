import { useEffect, useState } from 'react';
import { call } from '../engine';

export interface Reply<T> {
  /** The latest that has come, so that a page does not blink between one and the next. */
  value: T | undefined;
  error: string | undefined;
  pending: boolean;
}

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

/** The engine's answer to a call, asked again whenever the argument's content changes. */
export function useCall<T>(name: string, argument: object = {}, file = ''): Reply<T> {
  const json = JSON.stringify(argument);
  const asked = [name, json, file].join('\n');
  const [reply, setReply] = useState<{ asked: string; value?: T; error?: string }>();
  useEffect(() => {
    let wanted = true;
    call<T>(name, JSON.parse(json), file).then(
      (value) => {
        if (wanted) setReply({ asked, value });
      },
      (error: unknown) => {
        if (wanted) setReply({ asked, error: messageOf(error) });
      },
    );
    return () => {
      wanted = false;
    };
  }, [name, json, file, asked]);
  return { value: reply?.value, error: reply?.error, pending: reply?.asked !== asked };
}
