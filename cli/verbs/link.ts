import { workingFolder } from "../caller.ts";
import { checkoutAt, plainFolder } from "../checkout.ts";
import type { Verb } from "../verb.ts";

export const verb: Verb<{ new?: boolean }> = {
  arguments: "<name...>",
  flags: { "--new": "Make that project, and part this repository from the one that it was cloned from" },
  details:
    "Its worktrees and clones follow. Notes that were saved in the repository's own project move too. It also works in a folder without git.",
  async run(invocation, words, flags) {
    const checkout = checkoutAt(workingFolder(), undefined, invocation.home) ?? plainFolder(workingFolder());
    if (!checkout) throw new Error("Your home folder cannot be a project. Run it inside the folder to link.");
    const notebook = await invocation.notebook();
    const result = await notebook.linkCheckout(checkout, words.join(" "), { isNew: flags.new });
    const moved = result.moved > 0 ? ` Notes moved there: ${result.moved}.` : "";
    const reach = result.onlyRules
      ? ""
      : "\nIts agents get all your notes without a project, personal ones too. Change that in the app, under Projects.";
    return {
      text: `This ${checkout.git ? "repository" : "folder"} now uses the project “${result.project}”.${moved}${reach}`,
      json: result,
    };
  },
};
