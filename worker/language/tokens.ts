export type TokenCounter = (text: string) => number;

/** With no special token allowed or refused, `<|endoftext|>` in a note is plain text. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** Counts o200k tokens. The vocabulary is a megabyte, so it loads on first use. */
export async function tokenCounter(): Promise<TokenCounter> {
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  return (text) => countTokens(text, AS_PLAIN_TEXT);
}
