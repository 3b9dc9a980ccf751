import type { Carryover } from "../../worker/api/scripting.ts";
import { refusal } from "../../worker/refusal.ts";
import { isSample, notebook } from "./bridge.ts";

declare global {
  interface Window {
    carryover: Carryover;
  }
}

export function offerScripting(): void {
  const { note, notes, recall, context, cover, zoom, similar, nearest, useModel, indexed } = notebook;
  const { retract, erase, importFiles, applyReply, exportLog } = notebook;
  const sync = isSample ? refuseToSync : notebook.sync;
  window.carryover = {
    version: 1,
    ...{ note, notes, recall, context, cover, zoom, similar, nearest, useModel, indexed },
    ...{ retract, erase, importFiles, applyReply, exportLog, sync },
  };
}

async function refuseToSync(): Promise<never> {
  throw refusal("InvalidInput", "The sample notebook does not sync. Leave the sample first.");
}
