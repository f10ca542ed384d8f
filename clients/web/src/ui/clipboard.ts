import { notify } from "../app/notices";
import { t } from "../app/text";

/** Copies text and says whether that worked. Plain http has no async clipboard, hence the older way. */
export async function copyText(text: string): Promise<void> {
  const copied = await (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
    () => true,
    () => copyBySelection(text),
  );
  notify(copied ? t("copied") : t("copy_failed", { text }));
}

/** Opens the device's share sheet, or copies the link where there is none. */
export function shareLink(url: string, text: string): Promise<void> {
  return share({ text, url }, url);
}

export function shareText(text: string): Promise<void> {
  return share({ text }, text);
}

async function share(data: ShareData, copied: string): Promise<void> {
  try {
    await navigator.share(data);
  } catch (error) {
    if ((error as Error).name !== "AbortError") await copyText(copied);
  }
}

function copyBySelection(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const field = Object.assign(document.createElement("textarea"), { value: text, className: "sr-only" });
  // Beside the focused element, because everything outside an open dialog is inert.
  (focused?.closest("dialog, div") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return copied;
}
