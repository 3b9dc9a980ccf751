import { checkoutHere } from "../caller.ts";
import type { Verb } from "../verb.ts";

export const verb: Verb = {
  arguments: "<id...>",
  details:
    "Each note becomes a file in .carryover/, and your own copy is retracted. Carryover never commits or pushes. carryover recall prints ids.",
  async run(invocation, ids) {
    const { files } = await (await invocation.notebook()).shareNotes(checkoutHere(invocation), ids);
    const paths = files.map(({ path }) => path);
    const next =
      "Commit .carryover/ to share it. Your own copy is retracted, and can be restored in the app.";
    return { text: [...paths.map((path) => `Wrote ${path}`), next].join("\n"), json: { files: paths } };
  },
};
