import { Tokenizer } from "@huggingface/tokenizers";
import type { ModelFiles } from "../ports.ts";

/** Sentence models are trained on short texts, and a longer one costs time in the square. */
const MOST_TOKENS = 256;

export async function tokenizerOf(files: Omit<ModelFiles, "weights">): Promise<(text: string) => number[]> {
  const [definition, config] = await Promise.all([files.tokenizer.text(), files.tokenizerConfig.text()]);
  const tokenizer = new Tokenizer(JSON.parse(definition), JSON.parse(config));
  return (text) => {
    const { ids } = tokenizer.encode(text.slice(0, 10 * MOST_TOKENS));
    // The last token closes the text.
    return ids.length > MOST_TOKENS ? [...ids.slice(0, MOST_TOKENS - 1), ids[ids.length - 1]] : ids;
  };
}
