import type { Invocation } from "./invocation.ts";

/** What a verb prints. One that prints as it goes, or stays up, gives none. */
export interface Result {
  text: string;
  /** For `--json`: the shape of the matching scripting call. */
  json: unknown;
  /** Part of the work failed, and `text` or an earlier message says which. */
  failed?: boolean;
}

/** A file in verbs/ exports one as `verb`, and verbs.ts lists it. */
export interface Verb<Flags = object> {
  /** Such as "<id>" or "[path...]". */
  arguments?: string;
  /** Help by flag, such as "--limit <n>". A flag that ends in "…" may be repeated, and gives a list. */
  flags?: Record<string, string>;
  /** Ends its `--help`. */
  details?: string;
  run(invocation: Invocation, args: string[], flags: Flags): Promise<Result | undefined>;
}

/** Wrong usage, which exits with 2. Any other Error exits with 1. Either message names the next step. */
export class UsageError extends Error {}

export function wholeNumber(
  flag: string,
  text: string | undefined,
  { least, most }: { least: number; most?: number },
): number | undefined {
  if (text === undefined) return undefined;
  const number = Number(text);
  if (/^\d+$/.test(text) && number >= least && number <= (most ?? number)) return number;
  throw new UsageError(
    `${flag} takes a whole number from ${least} ${most ? `to ${most}` : "on"}, not "${text}".`,
  );
}

export function oneOf<T extends string>(
  flag: string,
  text: string | undefined,
  choices: readonly T[],
): T | undefined {
  const chosen = choices.find((choice) => choice === text?.toLowerCase());
  if (text !== undefined && !chosen)
    throw new UsageError(`${flag} takes one of ${choices.join(", ")}, not "${text}".`);
  return chosen;
}
