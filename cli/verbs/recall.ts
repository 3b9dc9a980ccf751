import { callerOf } from "../caller.ts";
import { say } from "../terminal.ts";
import { type Verb, wholeNumber } from "../verb.ts";

export const verb: Verb<{ limit?: string }> = {
  arguments: "<query...>",
  flags: { "--limit <n>": "The most notes to print; 10 if left out" },
  details:
    'It searches this project and what that gets of the notes without one. "/…/" is a regular expression.',
  async run(invocation, words, { limit }) {
    const input = { query: words.join(" "), limit: wholeNumber("--limit", limit, { least: 1 }) };
    const caller = callerOf(invocation);
    const found = await (await invocation.notebook()).recallTool(input, caller);
    if (found.json.total === 0 && !invocation.json && !caller.agent && caller.project === undefined) {
      say(
        caller.checkout
          ? "This repository's project was searched. --project - searches the notes without a project."
          : "Outside a repository, only the notes without a project are searched. --project NAME searches a project's.",
      );
    }
    return found;
  },
};
