import { callerOf } from "../caller.ts";
import { type Verb, wholeNumber } from "../verb.ts";

export const verb: Verb<{ limit?: string }> = {
  arguments: "<query...>",
  flags: { "--limit <n>": "The most notes to print; 10 if left out" },
  details: 'It searches this project and the notes without one. "/…/" is a regular expression.',
  async run(invocation, words, { limit }) {
    const input = { query: words.join(" "), limit: wholeNumber("--limit", limit) };
    return (await invocation.notebook()).recallTool(input, callerOf(invocation));
  },
};
