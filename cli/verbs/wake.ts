import { BUDGET } from "../../worker/language/budget.ts";
import { callerOf } from "../caller.ts";
import { say } from "../terminal.ts";
import { type Verb, wholeNumber } from "../verb.ts";

export const verb: Verb<{ tokens?: string; focus?: string }> = {
  flags: {
    "--tokens <n>": "The most that it may take; 2000 if left out",
    "--focus <text>": "Your task; the notes that matter for it come first",
  },
  details: "A context is made for agents, so it never holds a private note.",
  async run(invocation, _, { tokens, focus }) {
    const wanted = { tokens: wholeNumber("--tokens", tokens, BUDGET), focus };
    const notebook = await invocation.notebook();
    const warning = (await notebook.lastSync())?.warning;
    if (warning) say(warning);
    return notebook.wakeTool(wanted, callerOf(invocation));
  },
};
