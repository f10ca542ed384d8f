import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface FieldProps<T> {
  label: string;
  hint?: string;
  value: T;
  onChange: (value: T) => void;
}

/** One of a few values, as a row of radio buttons. */
export function Choice<T>(
  props: FieldProps<T> & { values: readonly T[]; name: (value: T) => ComponentChildren },
) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend class="field-label">{props.label}</legend>
      <div class="segments">
        {props.values.map((value) => (
          <label key={String(value)} class={value === props.value ? "segment chosen" : "segment"}>
            <input
              type="radio"
              name={group}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            {props.name(value)}
          </label>
        ))}
      </div>
      {props.hint && <p class="soft small">{props.hint}</p>}
    </fieldset>
  );
}

export function Switch({
  label,
  hint,
  value,
  onChange,
  disabled,
}: FieldProps<boolean> & { disabled?: boolean }) {
  return (
    <label class="switch">
      <span>
        <span class="field-label">{label}</span>
        {hint && <span class="soft small">{hint}</span>}
      </span>
      <input type="checkbox" checked={value} disabled={disabled} onChange={() => onChange(!value)} />
    </label>
  );
}
