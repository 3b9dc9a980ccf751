/** Bytes to text, however an editor saved them. */

/** chardet reads a megabyte in half a second, and needs far less. */
const SAMPLE = 32_768;
/** In a short text, chardet scores the Latin code pages almost alike, and the Western one is the commonest. */
export const WESTERN = /^(?:ISO-8859-1|windows-1252)$/;
const WESTERN_WEIGHT = 1.5;

export interface Guess {
  name: string;
  /** Of 100. */
  confidence: number;
}

export async function decodeText(bytes: Uint8Array): Promise<string> {
  return (await decode(bytes)).text;
}

/** Without a byte-order mark. Damage shows as U+FFFD. `guess` is the code page, if it is not Unicode. */
export async function decode(bytes: Uint8Array): Promise<{ text: string; guess?: Guess }> {
  const unicode = unicodeOf(bytes);
  const guess = unicode ? undefined : await codePageOf(bytes);
  const decoder = new TextDecoder(unicode ?? guess?.name);
  // Streaming avoids a shortcut in Node that takes Windows-1252 for Latin-1.
  return { text: decoder.decode(bytes, { stream: true }) + decoder.decode(), guess };
}

/** Unicode shows by its form. chardet misses UTF-16 without a mark, and takes UTF-8 with one accent for Latin-1. */
export function unicodeOf(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" | undefined {
  const wide = /^\xff\xfe|^\xfe\xff|(?:[ -~\n\r]\0){2}/.exec(String.fromCharCode(...bytes.subarray(0, 4096)));
  if (wide) return wide[0] === "\xfe\xff" || wide.index % 2 === 1 ? "utf-16be" : "utf-16le";
  const text = new TextDecoder().decode(bytes);
  const damaged = text.length - text.replaceAll("\ufffd", "").length;
  // One bad byte must not turn all the other accents into nonsense.
  return damaged === 0 || 2 * damaged <= text.replace(/[\0-\x7f]+/g, "").length ? "utf-8" : undefined;
}

async function codePageOf(bytes: Uint8Array): Promise<Guess> {
  const { analyse } = (await import("chardet")).default;
  const from = Math.max(0, bytes.findIndex((byte) => byte > 127) - SAMPLE / 2);
  const score = ({ name, confidence }: Guess): number =>
    /^(?:UTF|ASCII|ISO-2022)/.test(name) ? 0 : confidence * (WESTERN.test(name) ? WESTERN_WEIGHT : 1);
  const [best] = analyse(bytes.subarray(from, from + SAMPLE)).sort((a, b) => score(b) - score(a));
  // 10 is chardet's "not impossible".
  return best && score(best) > 10 ? best : { name: "windows-1252", confidence: 0 };
}
