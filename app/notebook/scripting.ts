import { type Carryover, SCRIPTING_CALLS } from "../../worker/api/scripting.ts";
import { notebook } from "./bridge.ts";

declare global {
  interface Window {
    carryover: Carryover;
  }
}

export function offerScripting(): void {
  const calls: Pick<Carryover, (typeof SCRIPTING_CALLS)[number]> = notebook;
  const passed = Object.fromEntries(SCRIPTING_CALLS.map((name) => [name, calls[name]])) as typeof calls;
  window.carryover = { version: 1, ...passed };
}
