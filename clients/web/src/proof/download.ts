import type { MatchRecord } from "../protocol";
import { saveFile } from "../ui/files";

/** Saves the record that the page checked, so that a server cannot hand out another one afterwards. */
export function downloadRecord(record: MatchRecord): void {
  saveFile(new Blob([JSON.stringify(record)], { type: "application/json" }), recordFileName(record));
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
