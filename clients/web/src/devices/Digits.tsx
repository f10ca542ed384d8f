import "../accounts/screens.css";
import "../online/online.css";
import "./devices.css";

/** A code to read off one screen, in groups of five. */
export function Digits({ digits }: { digits: string }) {
  return (
    <p class="device-digits" dir="ltr" translate={false}>
      <span class="sr-only">{[...digits].join(" ")}</span>
      <span aria-hidden="true">{digits.replace(/^\d{5}/, "$& ")}</span>
    </p>
  );
}

export function DigitsField(props: { label: string; value: string; onChange: (typed: string) => void }) {
  return (
    <label class="field">
      <span class="field-label">{props.label}</span>
      <input
        class="input mail-code"
        dir="ltr"
        inputMode="numeric"
        autocomplete="off"
        required
        maxLength={40}
        value={props.value}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}
