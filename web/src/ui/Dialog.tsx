import { X } from 'lucide-react';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { IconButton } from './IconButton';

interface Props {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  // The `close` event can come a frame later, and would then undo a key that opened another dialog.
  function close() {
    element.current?.close();
    flushSync(onClose);
  }
  useEffect(() => {
    if (!element.current?.open) element.current?.showModal();
    // On a touch screen the focus would call up a keyboard that hides the dialog.
    if (matchMedia('(pointer: coarse)').matches) return;
    element.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
  }, []);
  return (
    <dialog
      ref={element}
      className={wide ? 'dialog wide' : 'dialog'}
      aria-labelledby={heading}
      onClose={onClose}
      onCancel={(event) => event.target === element.current && close()}
      onPointerDown={(event) => event.target === element.current && close()}
    >
      <header>
        <h2 id={heading}>{title}</h2>
        <IconButton icon={X} label="Close" className="quiet" onClick={close} />
      </header>
      <div className="dialog-body">{children}</div>
    </dialog>
  );
}
