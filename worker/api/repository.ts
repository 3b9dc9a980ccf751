/** Calls that need a checkout, and so run in the command. */
import { reachFor, readerFor } from "../agents/caller.ts";
import type { Checkouts } from "../platform/checkouts.ts";
import { reportOnFiles, reportOnNotes } from "../repository/checking.ts";
import { judge } from "../repository/judging.ts";
import { call } from "./call.ts";
import { CHECKOUT, ID, list, text } from "./schemas.ts";
import { share } from "./tools/team.ts";

export const calls = {
  /** The notes, or else the lines of these files, that name something which the checkout no longer holds. */
  checkRepository: call([CHECKOUT, list("files", text("file"))], async (core, checkout, files) => {
    const checkouts = (await core.platform.checkouts?.()) as Checkouts;
    if (files.length > 0) return reportOnFiles(checkouts.open(checkout, Infinity), files);
    const { state } = (await core.forAgents()).view;
    const isShown = readerFor({}, reachFor(state, { checkout }));
    return reportOnNotes(await judge(core.platform, state, checkout, Infinity), isShown);
  }),
  shareNotes: call([CHECKOUT, list("ids", ID)], share),
};
