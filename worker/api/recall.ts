/** Searching, for scripts and for the screen. The code behind these calls loads on demand. */
import { presenter } from "../notes/present.ts";
import { WORTH_SAVING } from "../search/index/upkeep.ts";
import { call } from "./call.ts";
import type { Core } from "./core.ts";
import { keepEmbedded, meaningCalls } from "./meaning.ts";
import { count, flag, maybe, options, SCOPE, text } from "./schemas.ts";

export type { ExplainedHit, Results } from "./searching.ts";

const QUIET_FOR = 1000;
const ASKING = { ...SCOPE, limit: maybe(count("limit", 0)) };

export const recallCalls = {
  recall: call({
    help: "The current notes that answer a query, best first. /…/ is a regular expression.",
    input: [text("query"), options(ASKING)],
    run: async (core, query, o) => (await import("./searching.ts")).recall(core, query, o),
  }),
  search: call({
    help: "As recall for someone who is typing, with what matched and why. project: in the query outranks the scope.",
    input: [text("query"), options(ASKING)],
    run: async (core, query, o) => (await import("./searching.ts")).explainedSearch(core, query, o),
  }),
  nearest: call({
    help: "The current notes that a text seems to be about, three unless a limit is given.",
    input: [
      text("text"),
      options({ ...ASKING, alsoWithoutProject: flag("alsoWithoutProject"), typing: flag("typing") }),
    ],
    async run(core, said, o) {
      const { nearest } = await import("../search/nearest.ts");
      const { view, ...reach } = await core.scoped(o, { eager: true });
      const present = presenter(view);
      return (await nearest(view, said, { ...o, ...reach })).map((entry) => ({ note: present(entry) }));
    },
  }),
  ...meaningCalls,
};

/** Builds and saves a large notebook's index whenever the log has been quiet for a moment. */
export function keepIndexed(core: Core): void {
  const { ledger, timers } = core;
  const prepare = async (): Promise<void> =>
    (await import("../search/index/text-index.ts")).prepareIndex(ledger);
  let callOff: (() => void) | undefined;
  const schedule = (): void => {
    callOff?.();
    // If this fails, say on a full disk, the next search builds the index by itself.
    if (ledger.state.entries.length >= WORTH_SAVING)
      callOff = timers.after(QUIET_FOR, () => prepare().catch(() => {}));
  };
  ledger.onChange(schedule);
  schedule();
  keepEmbedded(core);
}
