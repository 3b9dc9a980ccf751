import * as v from "valibot";
import type { Importer, ImportOptions } from "../import/importer.ts";
import { LastImport } from "../import/last-import.ts";
import type { Choices } from "../import/plan/apply.ts";
import type { Location } from "../import/reading.ts";
import type { Report } from "../report.ts";
import { call } from "./call.ts";
import { type Core, perCore } from "./core.ts";
import { choice, count, flag, JOB, list, opaque, options, PROJECT, text } from "./schemas.ts";

const FILES = v.pipe(
  v.custom<ArrayLike<Blob>>(
    (files) =>
      typeof files === "object" &&
      files !== null &&
      "length" in files &&
      Array.from(files as ArrayLike<unknown>).every((file) => file instanceof Blob),
    '“files” must be a list of files, such as [new File([text], "MEMORY.md")].',
  ),
  v.transform((files) => Array.from(files, (file) => (file instanceof File ? file : new File([file], "")))),
);
const IMPORT = {
  project: PROJECT,
  dateOrder: choice("dateOrder", ["day-first", "month-first"]),
  passphrase: text("passphrase"),
  private: flag("private"),
  projectIsDefault: flag("projectIsDefault"),
  locations: v.record(v.string(), opaque<Location>(), "“locations” must give a place for each file's name."),
  retractGone: flag("retractGone"),
  reportChanges: flag("reportChanges"),
  anew: flag("anew"),
  byRepository: flag("byRepository"),
  ...JOB,
};
/** What only our own screens pass. */
const OF_SCREENS = v.optional(opaque<ImportOptions & { job?: string }>());
const TICKET = count("ticket", 1);

const lastImportOf = perCore(({ ledger }) => new LastImport(ledger));
const importers = perCore(() => ({}) as { made?: Importer });

async function importerOf(core: Core): Promise<Importer> {
  const [{ Importer }] = await Promise.all([import("../import/importer.ts"), core.opened()]);
  const own = importers(core);
  own.made ??= new Importer(core.ledger, lastImportOf(core), core);
  return own.made;
}

async function announced<T>(core: Core, change: Promise<T>): Promise<T> {
  const result = await change;
  core.emit({ type: "status", of: "import" });
  return result;
}

export const importCalls = {
  /** Imports files as their preview would by default. A file's name may be a path. */
  importFiles: call(
    [FILES, options(IMPORT)],
    (core, files, o): Promise<Report> =>
      core.job(o.job, async (job) => {
        const { at: _, ...report } = await announced(core, (await importerOf(core)).importAll(files, o, job));
        return report;
      }),
  ),

  /** Shows what importing would do. The latest preview is held until it is accepted or dropped. */
  previewImport: call([FILES, OF_SCREENS], (core, files, o = {}) =>
    core.job(o.job, async (job) => (await importerOf(core)).preview(files, o, job)),
  ),

  /** Does what a preview showed, but for the person's choices. */
  acceptImport: call(
    [
      TICKET,
      v.optional(opaque<Choices>()),
      options({ onlyRulesFor: list("onlyRulesFor", text("project")), ...JOB }),
    ],
    (core, ticket, choices, o) =>
      core.job(o.job, async (job) =>
        announced(core, (await importerOf(core)).accept(ticket, choices ?? {}, o.onlyRulesFor ?? [], job)),
      ),
  ),

  dropPreview: call([TICKET], (core, ticket) => importers(core).made?.drop(ticket)),

  /** The latest import that changed anything, for as long as it can be undone. */
  lastImport: call([], async (core) => {
    await core.opened();
    const found = await lastImportOf(core).get();
    return found && { at: found.at, added: found.added, wasBackup: found.wasBackup };
  }),

  /** Undoes the import of that time, and so never another tab's later one. */
  undoImport: call([text("at")], (core, at) =>
    announced(
      core,
      core.opened().then(() => lastImportOf(core).undo(at)),
    ),
  ),
};
