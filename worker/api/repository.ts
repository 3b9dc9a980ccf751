/** Calls that need a checkout, and so run in the command. A paired page reaches them through its host. */
import * as v from "valibot";
import { call } from "./call.ts";
import { CHECKOUT, ID, list, text } from "./schemas.ts";
import { home } from "./sync-parts.ts";

export const repositoryCalls = {
  checkRepository: call({
    help: "The notes, or else the lines of these files, that name something which the checkout no longer holds.",
    input: [CHECKOUT, list("files", text("file"))],
    run: async (core, checkout, files) => (await import("./tools/checking.ts")).check(core, checkout, files),
  }),
  shareNotes: call({
    help: "Moves notes into the repository's folder for the team.",
    input: [CHECKOUT, list("ids", ID)],
    run: async (core, checkout, ids) => (await import("./tools/team.ts")).share(core, checkout, ids),
  }),
  askOfCheckouts: call({
    help: "Answers from this computer's checkouts. A page asks its host, and gets nothing without one.",
    input: [text("question"), v.unknown()],
    run: async (core, question, input): Promise<unknown> =>
      core.platform.checkouts
        ? (await import("./tools/for-pages.ts")).answer(core, question, input)
        : (await home.ifSetUp(core))?.ask("checkouts", { question, input }),
  }),
};
