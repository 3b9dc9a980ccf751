/** Calls that need a checkout, and so run in the command. A paired page reaches them through its host. */
import * as v from "valibot";
import { call } from "./call.ts";
import { CHECKOUT, ID, list, text } from "./schemas.ts";
import { home } from "./sync-parts.ts";

export const repositoryCalls = {
  /** The notes, or else the lines of these files, that name something which the checkout no longer holds. */
  checkRepository: call([CHECKOUT, list("files", text("file"))], async (core, checkout, files) =>
    (await import("./tools/checking.ts")).check(core, checkout, files),
  ),
  shareNotes: call([CHECKOUT, list("ids", ID)], async (core, checkout, ids) =>
    (await import("./tools/team.ts")).share(core, checkout, ids),
  ),
  /** Answers from this computer's checkouts. A page asks its host, and gets nothing without one. */
  askOfCheckouts: call(
    [text("question"), v.unknown()],
    async (core, question, input): Promise<unknown> =>
      core.platform.checkouts
        ? (await import("./tools/for-pages.ts")).answer(core, question, input)
        : (await home.ifSetUp(core))?.ask("checkouts", { question, input }),
  ),
};
