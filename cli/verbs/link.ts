import { workingFolder } from "../caller.ts";
import { checkoutAt } from "../checkout.ts";
import type { Verb } from "../verb.ts";

export const verb: Verb = {
  arguments: "<name...>",
  details: "Its worktrees and clones follow. Notes that were saved in the repository's own project move too.",
  async run(invocation, words) {
    const checkout = checkoutAt(workingFolder());
    if (!checkout) throw new Error("This folder is not in a git repository. Run it inside the one to link.");
    const result = await (await invocation.notebook()).linkCheckout(checkout, words.join(" "));
    const moved = result.moved > 0 ? ` Notes moved there: ${result.moved}.` : "";
    return { text: `This repository now uses the project “${result.project}”.${moved}`, json: result };
  },
};
