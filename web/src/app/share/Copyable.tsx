import { Check, Copy } from 'lucide-react';
import { useRef, useState } from 'react';

export function Copyable({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy() {
    // Where the clipboard is refused, the text is at least ready to be copied by hand.
    field.current?.select();
    await navigator.clipboard?.writeText(text).then(
      () => setCopied(text),
      () => {},
    );
  }

  return (
    <div className="copyable">
      <textarea
        ref={field}
        className="field"
        aria-label={label}
        rows={3}
        value={text}
        readOnly
        onFocus={(event) => event.target.select()}
      />
      <button
        type="button"
        className="button primary"
        aria-live="polite"
        onClick={() => void copy()}
      >
        {copied === text ? <Check aria-hidden /> : <Copy aria-hidden />}
        {copied === text ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}
