import { systemZone } from "../../worker/language/day.ts";
import { DAY, formatTime, MINUTE } from "../../worker/language/time.ts";
import { notebook } from "../notebook/bridge.ts";
import { chooseProject } from "../shell/scope.ts";
import { SAMPLE_NOTES } from "./sample-notes.ts";

const PROJECT = "warbler";

/** Dates count back from now, so that the sample always has something fresh and something fading. */
export async function fillSample(): Promise<void> {
  const now = Date.now();
  for (const [index, [daysAgo, text, attributes]] of SAMPLE_NOTES.entries()) {
    const time = now - daysAgo * DAY - (SAMPLE_NOTES.length - index) * 7 * MINUTE;
    const at = formatTime(time, systemZone.offsetAt(time));
    await notebook.note({ project: PROJECT, text, at, ...attributes });
  }
  chooseProject(PROJECT);
}
