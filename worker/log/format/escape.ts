/**
 * Escapes whatever an editor, a mail client or Unicode normalisation would change.
 * Text that needs none is stored as it stands, so that grep finds it.
 */

const FRAGILE = String.raw`\\\p{Cc}\p{Cs}\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff\ufffd`;
const IN_TEXT = new RegExp(`[${FRAGILE}]|^ | $`, "gu");
const IN_VALUE = new RegExp(`[${FRAGILE}"|]`, "gu");
/** A leading combining mark needs the quote, or NFC would join it to the equals sign. */
const NEEDS_QUOTES = /^$|^\p{M}|[ \\]/u;
const COMBINING = /^\p{M}/u;
const LETTERS: Record<string, string> = { "\n": "n", "\r": "r", "\t": "t" };
const MEANINGS: Record<string, string> = { n: "\n", r: "\r", t: "\t", "\\": "\\", '"': '"' };

export function escapeText(text: string): string {
  return text.normalize("NFC").replace(IN_TEXT, escapeCharacter);
}

export function escapeValue(value: string): string {
  const escaped = value.normalize("NFC").replace(IN_VALUE, escapeCharacter);
  return NEEDS_QUOTES.test(escaped) ? `"${escaped}"` : escaped;
}

/** A backslash that starts no escape stands for itself, which forgives a hand-typed Windows path. */
export function unescapeText(escaped: string): string {
  if (!escaped.includes("\\")) return escaped;
  return escaped.replace(/\\(?:([nrt\\"])|u\{([0-9a-f]{1,4})\})/g, (_, letter?: string, hex?: string) =>
    letter ? MEANINGS[letter] : String.fromCharCode(Number.parseInt(hex ?? "", 16)),
  );
}

function escapeCharacter(character: string, index: number, whole: string): string {
  if (character === "\\" || character === '"') return `\\${character}`;
  // NFC would turn `\n` and a combining tilde into `\ñ`.
  if (LETTERS[character] && !COMBINING.test(whole.slice(index + 1, index + 3)))
    return `\\${LETTERS[character]}`;
  return `\\u{${character.charCodeAt(0).toString(16)}}`;
}
