import type { ComponentChildren } from "preact";
import "./setup.css";

/** Keeps a form's main button in sight, however long the form. It must be a child of the form's card. */
export function StartBar({ children }: { children: ComponentChildren }) {
  return <div class="start-bar stack">{children}</div>;
}
