/** Searching, for scripts and for the screen. The code behind these calls loads on demand. */
import { presenter } from "../notes/present.ts";
import { call } from "./call.ts";
import { meaningCalls } from "./meaning.ts";
import { count, flag, maybe, options, SCOPE, text } from "./schemas.ts";

export type { ExplainedHit, Results } from "./searching.ts";

const ASKING = { ...SCOPE, limit: maybe(count("limit", 0)) };

export const recallCalls = {
  recall: call([text("query"), options(ASKING)], (core, query, o) =>
    core.unerased(async () => (await import("./searching.ts")).recall(core, query, o)),
  ),
  /** As recall for someone who is typing, with what matched and why. project: in the query outranks the scope. */
  search: call([text("query"), options(ASKING)], (core, query, o) =>
    core.unerased(async () => (await import("./searching.ts")).explainedSearch(core, query, o)),
  ),
  nearest: call(
    [
      text("text"),
      options({ ...ASKING, alsoWithoutProject: flag("alsoWithoutProject"), typing: flag("typing") }),
    ],
    async (core, said, o) => {
      const { nearest } = await import("../search/nearest.ts");
      return core.unerased(async () => {
        const { view, ...reach } = await core.forReading(o, { eager: true });
        const present = presenter(view);
        return (await nearest(view, said, { ...o, ...reach })).map((entry) => ({ note: present(entry) }));
      });
    },
  ),
  ...meaningCalls,
};
