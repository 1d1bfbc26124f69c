import { textOf } from './exercise';

interface Props {
  label: string;
  /** The label is then for screen readers alone. */
  bare?: boolean;
  value: unknown;
  onChange: (typed: string) => void;
}

/** Keeps a number as it was typed; the engine reads it. */
export function NumberField({ label, bare, value, onChange }: Props) {
  return (
    <label className="number-field">
      {!bare && label}
      <input
        className="field"
        type="number"
        inputMode="decimal"
        step="any"
        min={0}
        aria-label={bare ? label : undefined}
        value={textOf(value)}
        onChange={(event) => {
          onChange(event.target.value);
        }}
      />
    </label>
  );
}
