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
    const notebook = await invocation.notebook();
    const { copiesLeft, versionsLeft } = await notebook.previewErasure({ notes: [id] });
    await notebook.erase(id);
    const lines = [
      `Erased [${id}].`,
      copiesLeft > 0 &&
        `Other notes with the same words stay: ${copiesLeft}. Find them with carryover recall, or in the app.`,
      versionsLeft > 0 &&
        `Other versions of it stay: ${versionsLeft}. The app can erase a note with all its versions.`,
    ];
    return { text: lines.filter(Boolean).join("\n"), json: null };
  },
};
