import { formatNumber } from "../i18n";

/** One figure in a `dl.tallies`. */
export function Tally({ label, value }: { label: string; value: number }) {
  return (
    <div>
      <dt class="soft small">{label}</dt>
      <dd>{formatNumber(value)}</dd>
    </div>
  );
}
