import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Action {
  /** With it the button is a link. */
  href?: string;
  onClick?: (event: MouseEvent) => void;
  disabled?: boolean;
  submit?: boolean;
  kind?: "primary" | "danger" | "quiet";
  class?: string;
}

interface ButtonProps extends Action {
  big?: boolean;
  /** Shows that what it started is under way. It stays enabled, to keep the focus. */
  busy?: boolean;
  icon?: IconName;
  /** Names a button that has no words on it. */
  label?: string;
  children?: ComponentChildren;
}

export function Button({
  href,
  onClick,
  disabled,
  submit,
  kind,
  big,
  busy,
  icon,
  label,
  ...rest
}: ButtonProps) {
  const shared = {
    class: ["button", kind, big && "big", rest.class].filter(Boolean).join(" "),
    "aria-label": label,
    "aria-busy": busy || undefined,
    title: label,
    onClick,
  };
  const face = (
    <>
      {busy ? <span class="spinner" /> : icon && <Icon name={icon} />}
      {rest.children}
    </>
  );
  return href && !disabled ? (
    <a href={href} {...shared}>
      {face}
    </a>
  ) : (
    <button type={submit ? "submit" : "button"} disabled={disabled} {...shared}>
      {face}
    </button>
  );
}

export function IconButton(props: Action & { icon: IconName; label: string }) {
  return <Button kind="quiet" {...props} class={`round ${props.class ?? ""}`} />;
}
