import type { Caller } from "../../agents/caller.ts";
import type { PlacedView } from "../../context/place.ts";
import type { HostedView } from "../../search/host.ts";
import type { Core } from "../core.ts";

/** The view with what holds in the caller's checkout. `asked`: the caller searches, so it gets also what it has loaded. */
export async function viewFor(
  _core: Core,
  _caller: Caller,
  view: HostedView,
  _options: { asked?: boolean } = {},
): Promise<PlacedView> {
  return view;
}
