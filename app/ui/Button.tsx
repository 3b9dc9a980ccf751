import type { ButtonHTMLAttributes, JSX } from "preact";
import { useAction } from "../notebook/useAction.ts";
import { Icon, type IconName } from "./Icon.tsx";

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  label?: string;
  icon?: IconName;
  /** A short change, in the place of `onClick`. A failure is toasted, and a press while it runs is ignored. */
  run?: () => Promise<unknown>;
}

/** An icon alone makes a small, quiet button, which needs an `aria-label`. */
export function Button({ label, icon, run, children, ...button }: Props): JSX.Element {
  const action = useAction(async () => run?.());
  const look = (label ?? children) === undefined ? "quiet icon-only" : undefined;
  return (
    <button type="button" class={look} onClick={run && (() => action.run())} {...button}>
      {icon && <Icon name={icon} />}
      {label ?? children}
    </button>
  );
}
