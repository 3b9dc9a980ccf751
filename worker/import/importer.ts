/** An import from files to the log: at once, or through a preview that is held until it is accepted. */

import type { Job } from "../jobs/slices.ts";
import type { Ledger } from "../log/ledger.ts";
import { viewOf } from "../log/state/view.ts";
import { refusal } from "../refusal.ts";
import type { Report } from "../report.ts";
import { type FileOptions, readBatch } from "./batch.ts";
import type { LastImport } from "./last-import.ts";
import { applyImport, type Choices } from "./plan/apply.ts";
import { type IdentifiedFile, identify } from "./plan/identify.ts";
import { planImport } from "./plan/plan.ts";
import { type FilePreview, type FindSimilar, previewOf } from "./plan/preview.ts";

export interface ImportOptions extends FileOptions {
  /** A name. */
  project?: string | null;
  /** For single files, by name. */
  answers?: Record<string, FileOptions>;
}

export interface Preview {
  ticket: number;
  files: FilePreview[];
}

export interface Imported extends Report {
  /** Names the import, to undo it. Missing if it changed nothing. */
  at?: string;
}

export class Importer {
  private tickets = 0;
  private held?: { ticket: number; files: IdentifiedFile[] };

  constructor(
    private readonly ledger: Ledger,
    private readonly last: LastImport,
  ) {}

  async importAll(files: File[], options: ImportOptions, job: Job): Promise<Imported> {
    return this.write(await this.read(files, options, job), {}, job);
  }

  async preview(files: File[], options: ImportOptions, findSimilar: FindSimilar, job: Job): Promise<Preview> {
    const ticket = ++this.tickets;
    this.held = undefined;
    const identified = await this.read(files, options, job);
    const previews = await previewOf(
      viewOf(this.ledger.state, this.ledger.clock),
      identified,
      findSimilar,
      job,
    );
    if (ticket === this.tickets) this.held = { ticket, files: identified };
    return { ticket, files: previews };
  }

  async accept(ticket: number, choices: Choices, job: Job): Promise<Imported> {
    if (this.held?.ticket !== ticket)
      throw refusal("NotFound", "This preview is out of date. Choose the files again.");
    const report = await this.write(this.held.files, choices, job);
    this.drop(ticket);
    return report;
  }

  drop(ticket: number): void {
    if (this.held?.ticket === ticket) this.held = undefined;
  }

  private async read(files: File[], options: ImportOptions, job: Job): Promise<IdentifiedFile[]> {
    const optionsFor = (name: string): FileOptions => ({ ...options, ...options.answers?.[name] });
    const readings = await readBatch(files, { optionsFor, job });
    await this.ledger.settled();
    const identified: IdentifiedFile[] = [];
    for (const reading of readings)
      identified.push(await identify(reading, this.ledger.state, options.project ?? null, job));
    return identified;
  }

  private async write(files: IdentifiedFile[], choices: Choices, job: Job): Promise<Imported> {
    const { result, records, reversal } = await this.ledger.commit(
      (writer) => ({
        ...applyImport(writer, planImport(writer.state, writer.now, files), choices),
        at: writer.stamp,
      }),
      { job, undoAs: "import" },
    );
    if (!reversal || records.length === 0) return { ...result, at: undefined };
    await this.last.set({ at: result.at, added: result.added, reversal });
    return result;
  }
}
