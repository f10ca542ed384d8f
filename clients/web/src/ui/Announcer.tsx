import { announcements } from "../app/announcements";

/** The live region of the page, or of the dialog that it is `within`. */
export function Announcer({ within }: { within?: string }) {
  return (
    <div class="announcer sr-only" aria-live="polite">
      {announcements.value.map((line) => line.within === within && <p key={line.id}>{line.text}</p>)}
    </div>
  );
}
