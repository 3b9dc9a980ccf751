import { UsageError, type Verb } from "../verb.ts";

export const verb: Verb<{ yes?: boolean }> = {
  arguments: "<id>",
  flags: { "--yes": "Confirm it" },
  details: "It cannot be undone, and reaches every device that syncs. carryover retract keeps the text.",
  async run(invocation, [id], { yes }) {
    if (!yes)
      throw new UsageError(
        "Erasing cannot be undone, and reaches every device that syncs. Add --yes to go on.",
      );
    await (await invocation.notebook()).erase(id);
    return { text: `Erased [${id}].`, json: null };
  },
};
