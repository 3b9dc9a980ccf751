import { type Signal, signal } from "@preact/signals";

const kept = new Map<string, Signal<{ subject: unknown; choices: unknown } | undefined>>();

/**
 * Ticks and choices that belong to one subject, such as a pasted text. They outlive the screen, so that Back finds
 * them, and another subject starts afresh. They stay in memory alone, as the subject may be erased later.
 */
export function useChoices<T>(key: string, subject: unknown, initial: T): [T, (choices: T) => void] {
  const slot = kept.get(key) ?? signal(undefined);
  kept.set(key, slot);
  const choose = (choices: T): void => {
    slot.value = { subject, choices };
  };
  return [slot.value && slot.value.subject === subject ? (slot.value.choices as T) : initial, choose];
}

/** Once the subject is accepted or dismissed. */
export function forgetChoices(key: string): void {
  const slot = kept.get(key);
  if (slot) slot.value = undefined;
}
