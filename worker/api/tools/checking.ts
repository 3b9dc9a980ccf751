import { reachFor, readerFor } from "../../agents/caller.ts";
import type { Checkout, Checkouts } from "../../platform/checkouts.ts";
import { type Report, reportOnFiles, reportOnNotes } from "../../repository/checking.ts";
import { judge } from "../../repository/judging.ts";
import type { Core } from "../core.ts";

export async function check(core: Core, checkout: Checkout, files: string[]): Promise<Report> {
  const checkouts = (await core.platform.checkouts?.()) as Checkouts;
  if (files.length > 0) return reportOnFiles(checkouts.open(checkout, Infinity), files);
  const { state } = (await core.forAgents()).view;
  const isShown = readerFor({}, reachFor(state, { checkout }));
  return reportOnNotes(await judge(core.platform, state, checkout, Infinity), isShown);
}
