/** Finds what looks like a password or a key. Secretlint knows the vendors' tokens; the rest goes by shape and place. */
import { invalid } from "../refusal.ts";

export interface Secret {
  /** For a sentence: "a private key". */
  kind: string;
  /** Where it stands in the text. */
  start: number;
  end: number;
}

/** In characters: what a place may read on each side of a value. */
const [BEFORE, AFTER] = [100, 40];
/** Each of the library's patterns needs a long word, or an address with a login. */
const MAY_HOLD_TOKEN = /[\w+/=.~-]{20}|:\/\/\S{1,300}@/;

let places: typeof import("./secrets-places.ts");
let findTokens: ((text: string) => [start: number, end: number][]) | undefined;

/** Comes before `findSecrets`. Given texts, it spares a short command the library unless one of them needs it. */
export async function loadSecretPatterns(texts?: readonly (string | null | undefined)[]): Promise<void> {
  places ??= await import("./secrets-places.ts");
  if (findTokens || texts?.every((text) => !MAY_HOLD_TOKEN.test(text ?? ""))) return;
  ({ findTokens } = await import("./vendor-tokens.ts"));
}

export function secretRefusal({ kind }: Secret): Error {
  return invalid(
    `Not saved: this looks like it holds ${kind}. Leave the secret out, and save where it is kept, such as the name of the vault or the environment variable.`,
  );
}

/** In the order of the text, without overlaps. */
export function findSecrets(text: string): Secret[] {
  if (!places.MAY_HOLD_SECRET.test(text) && !MAY_HOLD_TOKEN.test(text)) return [];
  const found: Secret[] = [];
  for (const { kind, pattern, holds } of places.PLACES) {
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const matched = match.groups?.value ?? match[0];
      const start = pattern.lastIndex - matched.length;
      const value = matched.replace(/[.,;?)*]{1,4}$|(?<=^\D*)!$/, "");
      const end = start + value.length;
      const around = {
        before: text.slice(Math.max(0, start - BEFORE), start),
        after: text.slice(end, end + AFTER),
      };
      if (!holds || holds(value, around)) found.push({ kind, start, end });
      // What was taken for a value may be the name of the next.
      else if (start > match.index) pattern.lastIndex = start;
    }
  }
  // The library takes every login in an address for real, even user:password. A place above has judged those.
  for (const [start, end] of (MAY_HOLD_TOKEN.test(text) && findTokens?.(text)) || [])
    if (!/^[\w+:]+:\/\/[^/]*@/.test(text.slice(start, end)))
      found.push({ kind: "an access token", start, end });
  return withoutOverlaps(found);
}

/** Of those that end together, the shortest says best where the secret is. */
function withoutOverlaps(found: Secret[]): Secret[] {
  const kept: Secret[] = [];
  for (const secret of found.sort((a, b) => b.end - a.end || b.start - a.start))
    if (secret.end <= (kept.at(-1)?.start ?? Infinity)) kept.push(secret);
  return kept.reverse();
}
