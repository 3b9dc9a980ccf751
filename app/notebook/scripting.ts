import { type Carryover, SCRIPTING_CALLS } from "../../worker/api/scripting.ts";
import { refusal } from "../../worker/refusal.ts";
import { isSample, notebook } from "./bridge.ts";

declare global {
  interface Window {
    carryover: Carryover;
  }
}

export function offerScripting(): void {
  const calls: Pick<Carryover, (typeof SCRIPTING_CALLS)[number]> = notebook;
  const passed = Object.fromEntries(SCRIPTING_CALLS.map((name) => [name, calls[name]])) as typeof calls;
  window.carryover = { version: 1, ...passed, ...(isSample && { sync: refuseToSync }) };
}

async function refuseToSync(): Promise<never> {
  throw refusal("InvalidInput", "The sample notebook does not sync. Leave the sample first.");
}
