/** Importing: at once for scripts, and through a preview for people. */

import type { Answer } from "../import/batch.ts";
import type { Choices } from "../import/plan/apply.ts";
import type { IdentifiedFile } from "../import/plan/identify.ts";
import { type Job, UNWATCHED } from "../jobs/slices.ts";
import { checkedProjectName } from "../log/state/projects.ts";
import { marksOfReversal, type Reversal } from "../log/undo.ts";
import { refusal } from "../refusal.ts";
import type { Report } from "../report.ts";
import { digestOf } from "../tree/digest.ts";
import { checkedOptions, checkedString, choice, invalid } from "./checks.ts";
import type { Core } from "./core.ts";
import type { FilePreview } from "./import-preview.ts";
import type { Carryover } from "./scripting.ts";

const LAST_IMPORT = "last-import";
/** The undo of a larger import lasts until the page closes: storing it would slow the import down. */
const MOST_STORED = 50_000;

export interface Preview {
  /** Pass it to `acceptImport`. */
  ticket: number;
  files: FilePreview[];
}

export interface LastImport {
  at: string;
  added: number;
}

export interface Imported extends Report {
  /** For `undoImport`. Missing if the import changed nothing. */
  at?: string;
}

interface PreviewOptions {
  project?: string | null;
  /** By file name. */
  answers?: Record<string, Answer>;
  job?: string;
}

export interface ImportCalls extends Pick<Carryover, "importFiles"> {
  /** Writes nothing. The worker holds the latest preview's files until it is accepted or dropped. */
  previewImport(files: File[], o?: PreviewOptions): Promise<Preview>;
  acceptImport(ticket: number, choices?: Choices, job?: string): Promise<Imported>;
  dropPreview(ticket: number): Promise<void>;
  /** The latest import that changed anything, for as long as it can be undone. */
  lastImport(): Promise<LastImport | undefined>;
  /** Takes the `at` of that import, so that it never undoes another tab's later one. */
  undoImport(at: string): Promise<void>;
}

export function importCalls(core: Core): ImportCalls {
  const { ledger } = core;
  let tickets = 0;
  let held: { ticket: number; files: IdentifiedFile[] } | undefined;
  let latest: (LastImport & { reversal: Reversal }) | undefined;
  const last = async (): Promise<typeof latest> => {
    await core.opened();
    return (await ledger.store.cache.get(LAST_IMPORT)) ?? latest;
  };
  const announce = (): void => core.emit({ type: "status", of: "import" });

  async function read(
    files: unknown,
    project: unknown,
    answerFor: (name: string) => Answer,
    job: Job,
  ): Promise<IdentifiedFile[]> {
    const list = checkedFiles(files);
    const name = project === undefined || project === null ? null : checkedProjectName(project);
    const [{ readBatch }, { identify }, { decryptBackup, isEncryptedBackup }] = await Promise.all([
      import("../import/batch.ts"),
      import("../import/plan/identify.ts"),
      import("../sync/encryption/age-file.ts"),
    ]);
    const readings = await readBatch(list, {
      answerFor,
      isEncrypted: isEncryptedBackup,
      decrypt: decryptBackup,
      job,
    });
    const { view } = await core.scoped();
    const identified: IdentifiedFile[] = [];
    for (const reading of readings) identified.push(await identify(reading, view.state, name, job));
    return identified;
  }

  /** Plans anew inside the transaction, since the notebook may have changed after the preview. */
  async function write(files: IdentifiedFile[], choices: Choices, job: Job): Promise<Imported> {
    const [{ planImport }, { applyImport }] = await Promise.all([
      import("../import/plan/plan.ts"),
      import("../import/plan/apply.ts"),
    ]);
    const { result, records, reversal } = await ledger.commit(
      (writer) => ({
        ...applyImport(writer, planImport(writer.state, writer.now, files), choices, digestOf),
        at: writer.stamp,
      }),
      { job, undoAs: "import" },
    );
    if (reversal && records.length > 0) {
      latest = { at: result.at, added: result.added, reversal };
      // A mark's text could outlive an erasure in another tab.
      const isStored = records.length <= MOST_STORED && reversal.marks.every(({ text }) => !text);
      const { cache } = ledger.store;
      try {
        await (isStored ? cache.set(LAST_IMPORT, latest) : cache.delete(LAST_IMPORT));
      } catch {
        // The import itself is saved, and its undo is still in memory.
      }
      announce();
    }
    return { ...result, at: records.length > 0 ? result.at : undefined };
  }

  return {
    async importFiles(files, options) {
      const { project, dateOrder, passphrase } = checkedOptions(options);
      const answer: Answer = {
        dateOrder:
          dateOrder === undefined
            ? undefined
            : choice(["day-first", "month-first"] as const)("dateOrder", dateOrder),
        passphrase: passphrase === undefined ? undefined : checkedString("passphrase", passphrase),
      };
      const { at: _, ...report } = await write(
        await read(files, project, () => answer, UNWATCHED),
        {},
        UNWATCHED,
      );
      return report;
    },

    previewImport: (files, { project, answers = {}, job: name } = {}) =>
      core.job(name, async (job) => {
        const ticket = ++tickets;
        held = undefined;
        const identified = await read(files, project, (file) => answers[file] ?? {}, job);
        const { previewOf } = await import("./import-preview.ts");
        const previews = await previewOf((await core.scoped()).view, identified, job);
        if (ticket === tickets) held = { ticket, files: identified };
        return { ticket, files: previews };
      }),

    acceptImport: (ticket, choices = {}, name = undefined) =>
      core.job(name, async (job) => {
        if (held?.ticket !== ticket)
          throw refusal("NotFound", "This preview is out of date. Choose the files again.");
        const report = await write(held.files, choices, job);
        held = undefined;
        return report;
      }),

    async dropPreview(ticket) {
      if (held?.ticket === ticket) held = undefined;
    },

    async lastImport() {
      const found = await last();
      return found && { at: found.at, added: found.added };
    },

    async undoImport(at) {
      const stored = await last();
      const found = [latest, stored].find((candidate) => candidate?.at === at);
      if (!found)
        throw refusal("NotFound", "That import can no longer be undone. Retract or erase its notes instead.");
      await ledger.commit((writer) => {
        for (const mark of marksOfReversal(found.reversal)) writer.mark(mark);
      });
      if (latest?.at === at) latest = undefined;
      if (stored?.at === at) await ledger.store.cache.delete(LAST_IMPORT);
      announce();
    },
  };
}

function checkedFiles(files: unknown): File[] {
  const list =
    typeof files === "object" && files !== null && "length" in files
      ? Array.from(files as ArrayLike<unknown>)
      : [null];
  if (!list.every((file) => file instanceof Blob))
    throw invalid('“files” must be a list of files, such as [new File([text], "MEMORY.md")].');
  return list.map((file) => (file instanceof File ? file : new File([file], "")));
}
