import { callerOf } from "../caller.ts";
import { UsageError, type Verb } from "../verb.ts";

export const verb: Verb = {
  arguments: "[block] [text...]",
  details:
    "Alone, it prints the next block that wants a summary. With a block and a line, it saves that line.",
  async run(invocation, [block, ...words]) {
    if (block !== undefined && words.length === 0)
      throw new UsageError(`The summary is missing. Run carryover nap ${block} "one line".`);
    const input = block === undefined ? {} : { block, text: words.join(" ") };
    return (await invocation.notebook()).napTool(input, callerOf(invocation));
  },
};
