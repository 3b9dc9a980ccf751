import type { Caller, Checkout } from "../worker/agents/caller.ts";
import { quietly } from "../worker/platform/node/disk.ts";
import { checkoutAt } from "./checkout.ts";
import type { Invocation } from "./invocation.ts";

export type Who = Pick<Invocation, "agent" | "project" | "includePrivate" | "home">;

/** Who runs the command, and where: `--project`, else the repository of the first of these folders that is in one. */
export function callerOf({ agent, project, includePrivate, home }: Who, folders = [workingFolder()]): Caller {
  const checkouts = project === undefined ? folders.map((folder) => checkoutAt(folder, undefined, home)) : [];
  const coding = agent !== undefined && agent !== "claude-desktop";
  return { agent, coding, project, includePrivate, checkout: checkouts.find(Boolean) };
}

export function checkoutHere({ home }: Invocation): Checkout {
  const checkout = checkoutAt(workingFolder(), undefined, home);
  if (!checkout) throw new Error("This folder is not in a git repository. Run it inside one.");
  return checkout;
}

/** A folder that has been deleted is in no repository. */
export function workingFolder(): string {
  return quietly(() => process.cwd()) ?? "/";
}
