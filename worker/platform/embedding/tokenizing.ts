import { Tokenizer } from "@huggingface/tokenizers";
import type { ModelFiles } from "../ports.ts";

/** Sentence models are trained on short texts, and a longer one costs time in the square. */
const MOST_TOKENS = 256;

export async function tokenizerOf(files: Omit<ModelFiles, "weights">): Promise<(text: string) => number[]> {
  const tokenizer = new Tokenizer(
    await jsonOf(files.tokenizer, "tokenizer.json"),
    await jsonOf(files.tokenizerConfig, "tokenizer_config.json"),
  );
  return (text) => {
    const { ids } = tokenizer.encode(text.slice(0, 10 * MOST_TOKENS));
    // The last token closes the text.
    return ids.length > MOST_TOKENS ? [...ids.slice(0, MOST_TOKENS - 1), ids[ids.length - 1]] : ids;
  };
}

async function jsonOf(file: Blob, name: string): Promise<object> {
  const text = await file.text();
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`its ${name} is not JSON`);
  }
}
