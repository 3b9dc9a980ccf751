import { workingFolder } from "../caller.ts";
import { checkoutAt } from "../checkout.ts";
import type { Verb } from "../verb.ts";

export const verb: Verb<{ new?: boolean }> = {
  arguments: "<name...>",
  flags: { "--new": "Make that project, and part this repository from the one that it was cloned from" },
  details: "Its worktrees and clones follow. Notes that were saved in the repository's own project move too.",
  async run(invocation, words, flags) {
    const checkout = checkoutAt(workingFolder());
    if (!checkout) throw new Error("This folder is not in a git repository. Run it inside the one to link.");
    const result = await (await invocation.notebook()).linkCheckout(checkout, words.join(" "), {
      isNew: flags.new,
    });
    const moved = result.moved > 0 ? ` Notes moved there: ${result.moved}.` : "";
    const reach = result.onlyRules
      ? ""
      : "\nIts agents get all your notes without a project, personal ones too. Change that in the app, under Projects.";
    return {
      text: `This repository now uses the project “${result.project}”.${moved}${reach}`,
      json: result,
    };
  },
};
