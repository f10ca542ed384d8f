import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { dialogs } from "../app/announcements";
import { t } from "../app/text";
import { Announcer } from "./Announcer";
import { IconButton } from "./Button";
import { Notices } from "./Notices";

interface DialogProps {
  title: string;
  /** Without it the player cannot close the dialog. */
  onClose?: () => void;
  children: ComponentChildren;
}

/** The usual limit of a double click. A tap that comes sooner was aimed at what the dialog now covers. */
const DOUBLE_TAP_MS = 500;

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const [opening, setOpening] = useState(true);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Starting on the heading, a key pressed for the table cannot close the dialog unseen.
    if (!element?.querySelector("[autofocus]")) element?.querySelector("h2")?.focus();
    dialogs.value = [...dialogs.peek(), heading];
    const timer = setTimeout(() => setOpening(false), DOUBLE_TAP_MS);
    return () => {
      clearTimeout(timer);
      dialogs.value = dialogs.peek().filter((other) => other !== heading);
      // Closing, unlike removing, hands the focus back to where it was.
      element?.close();
    };
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a click on the backdrop is the pointer's Escape
    <dialog
      ref={dialog}
      class={opening ? "dialog card opening" : "dialog card"}
      aria-labelledby={heading}
      onCancel={onClose}
      // A page cannot refuse Escape for long, so a dialog that is still wanted opens again.
      onClose={() => dialog.current?.isConnected && dialog.current.showModal()}
      onClick={(event) => event.target === dialog.current && !opening && onClose?.()}
    >
      <div class="stack">
        <header class="row spread">
          <h2 id={heading} tabIndex={-1}>
            {title}
          </h2>
          {onClose && <IconButton icon="close" label={t("close")} onClick={onClose} />}
        </header>
        {children}
      </div>
      <Notices within={heading} />
      <Announcer within={heading} />
    </dialog>
  );
}
