import { formatDocument } from "../log/format/document.ts";
import { call } from "./call.ts";
import { choice, JOB, options, PROJECT, SCOPE } from "./schemas.ts";

export const exportCalls = {
  exportLog: call([], async (core) => {
    const { view } = await core.scoped();
    return new Blob(formatDocument(view.state.lines()), { type: "text/plain;charset=utf-8" });
  }),

  exportNotes: call(
    [
      choice("format", ["markdown", "json", "csv", "optmem"]),
      options({ project: PROJECT, includePrivate: SCOPE.includePrivate, ...JOB }),
    ],
    (core, format, o) =>
      core.job(o.job, async (job) => {
        const { exportNotes } = await import("../export/notes-export.ts");
        return core.unerased(async () => {
          const { view, ...scope } = await core.forReading(o);
          return exportNotes(view, format, scope, job);
        });
      }),
  ),
};
