import type { MatchRecord } from "../protocol";

/** Saves the record that the page checked, so that a server cannot hand out another one afterwards. */
export function downloadRecord(record: MatchRecord): void {
  const file = new Blob([JSON.stringify(record)], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = recordFileName(record);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The server chose this text, and a player may paste it into a shell. */
function plain(text: string): string {
  return text.replace(/[^\w-]/g, "");
}

function recordFileName({ match }: MatchRecord): string {
  return `dicehall-${plain(match)}.json`;
}

/** The command that checks the downloaded file. */
export function verifyCommand(record: MatchRecord, commitment: string): string {
  return `dicehall verify ${recordFileName(record)} --commitment ${plain(commitment)}`;
}
