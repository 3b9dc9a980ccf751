import type { Caller } from "../../agents/caller.ts";
import type { PlacedView } from "../../context/place.ts";
import { parseLine } from "../../log/format/parse.ts";
import { State } from "../../log/state/state.ts";
import { type Judged, placeOf } from "../../repository/place.ts";
import type { HostedView } from "../../search/host.ts";
import type { Core } from "../core.ts";
import { home } from "../sync-parts.ts";

/** In milliseconds. */
const FOR_THE_HOST = 1500;

/** The view with what holds in the caller's checkout. `asked`: the caller searches, so it gets also what it has loaded. */
export async function viewFor(
  core: Core,
  { checkout, project, agent = "" }: Caller,
  view: HostedView,
  { asked = false } = {},
): Promise<PlacedView> {
  if (view.state.present) return view;
  if (!core.platform.checkouts) return project ? placedByHost(core, project, view) : view;
  if (!checkout?.root || project !== undefined) return view;
  const { judge, UNHURRIED } = await import("../../repository/judging.ts");
  const { loadsItself } = await import("../../repository/quotes.ts");
  const { site, verdicts, judged } = await judge(core.platform, view.state, checkout);
  // Only the host has timers, and nobody waits for it.
  if (verdicts.failure)
    core.timers.after(0, () => judge(core.platform, view.state, checkout, UNHURRIED).catch(() => {}));
  const place = placeOf(view, judged, (file) => !asked && loadsItself(site.tree, agent, file));
  return { ...view, place: { ...place, team: site.team?.state } };
}

async function placedByHost(core: Core, input: string, view: HostedView): Promise<PlacedView> {
  const paired = await home.ifSetUp(core);
  const asking = paired?.ask<Judged & { team?: string[] }>("checkouts", { question: "judged", input });
  const late = new Promise<null>((resolve) => core.timers.after(FOR_THE_HOST, () => resolve(null)));
  const judged = await Promise.race([asking, late]).catch(() => null);
  if (!judged) return view;
  const team = judged.team && new State(core.platform.clock);
  team?.add(judged.team?.flatMap((line) => parseLine(line)) ?? []);
  return { ...view, place: { ...placeOf(view, judged), team } };
}
