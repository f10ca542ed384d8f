import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../app/text";
import { IconButton } from "./Button";
import { dialogs, Notices } from "./Notices";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Starting on the heading, a key pressed for the table cannot close the dialog unseen.
    if (!element?.querySelector("[autofocus]")) element?.querySelector("h2")?.focus();
    dialogs.value = [...dialogs.peek(), heading];
    return () => {
      dialogs.value = dialogs.peek().filter((other) => other !== heading);
      // Closing, unlike removing, hands the focus back to where it was.
      element?.close();
    };
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a click on the backdrop is the pointer's Escape
    <dialog
      ref={dialog}
      class="dialog card"
      aria-labelledby={heading}
      onCancel={onClose}
      onClick={(event) => event.target === dialog.current && onClose()}
    >
      <div class="stack">
        <header class="row spread">
          <h2 id={heading} tabIndex={-1}>
            {title}
          </h2>
          <IconButton icon="close" label={t("close")} onClick={onClose} />
        </header>
        {children}
      </div>
      <Notices within={heading} />
    </dialog>
  );
}
