/** Searching, for scripts and for the screen. The code behind these calls loads on demand. */
import { presenter } from "../notes/present.ts";
import { hostSearches } from "../search/host.ts";
import { WORTH_SAVING } from "../search/index/upkeep.ts";
import { type Bound, bind, call } from "./call.ts";
import type { Core } from "./core.ts";
import { count, maybe, options, SCOPE, text } from "./schemas.ts";

export type { ExplainedHit, Results } from "./searching.ts";

const QUIET_FOR = 1000;
const LIMIT = maybe(count("limit", 0));

const calls = {
  recall: call({
    help: "The current notes that answer a query, best first. /…/ is a regular expression.",
    input: [text("query"), options({ ...SCOPE, limit: LIMIT })],
    run: async (core, query, o) => (await import("./searching.ts")).recall(core, query, o),
  }),
  search: call({
    help: "As recall, with what matched and why. Here project: in the query outranks the scope's project.",
    input: [text("query"), options({ ...SCOPE, limit: LIMIT })],
    run: async (core, query, o) => (await import("./searching.ts")).explainedSearch(core, query, o),
  }),
  nearest: call({
    help: "The current notes that a text seems to be about, three unless a limit is given.",
    input: [text("text"), options({ ...SCOPE, limit: LIMIT })],
    async run(core, said, { limit, ...scope }) {
      const { nearest } = await import("../search/nearest.ts");
      const { view, ...reach } = await core.scoped(scope, { eager: true });
      const present = presenter(view);
      return (await nearest(view, said, { ...reach, limit })).map((entry) => ({ note: present(entry) }));
    },
  }),
};

export function recallCalls(core: Core): Bound<typeof calls> {
  hostSearches(core);
  return bind(core, calls);
}

/** Builds and saves a large notebook's index whenever the log has been quiet for a moment. */
export function keepIndexed({ ledger, timers }: Core): void {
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
}
