interface NameFieldProps {
  label: string;
  value: string;
  onInput: (name: string) => void;
  onDone?: () => void;
  /** The name that is used if none is typed. */
  placeholder?: string;
}

const LONGEST_NAME = 32;

export function NameField({ label, value, onInput, onDone, placeholder }: NameFieldProps) {
  return (
    <label class="field">
      <span class="field-label">{label}</span>
      <input
        class="input"
        dir="auto"
        autocomplete="off"
        maxLength={LONGEST_NAME}
        placeholder={placeholder}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onChange={onDone}
      />
    </label>
  );
}
