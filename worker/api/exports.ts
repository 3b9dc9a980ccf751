import { formatDocument } from "../log/format/document.ts";
import { call } from "./call.ts";
import { choice, JOB, options, PROJECT, SCOPE } from "./schemas.ts";

export const exportCalls = {
  exportLog: call({
    help: "The whole log, which is a full backup.",
    input: [],
    async run(core) {
      const { view } = await core.scoped();
      return new Blob(formatDocument(view.state.lines()), { type: "text/plain;charset=utf-8" });
    },
  }),

  exportNotes: call({
    help: "The notes of a project, or of all, in a format that other tools read.",
    input: [
      choice("format", ["markdown", "json", "csv", "optmem"]),
      options({ project: PROJECT, includePrivate: SCOPE.includePrivate, ...JOB }),
    ],
    run: (core, format, o) =>
      core.job(o.job, async (job) => {
        const { exportNotes } = await import("../export/notes-export.ts");
        return core.unerased(async () => {
          const { view, ...scope } = await core.forReading(o);
          return exportNotes(view, format, scope, job);
        });
      }),
  }),
};
