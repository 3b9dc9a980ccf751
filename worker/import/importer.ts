/** An import from files to the log: at once, or through a preview that is held until it is accepted. */

import { groupedBy } from "../grouped.ts";
import { type Job, stopIfCancelled } from "../jobs/slices.ts";
import type { Ledger } from "../log/ledger.ts";
import { isCurrent } from "../log/state/entry.ts";
import { checkedProjectName, projectKey, projectKeys, projectName } from "../log/state/projects.ts";
import { listedNotes } from "../log/state/timeline.ts";
import { type View, viewOf } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import { GENERAL, isPrivate, reachOf } from "../notes/audience.ts";
import { PASTED } from "../notes/pasted.ts";
import { setSetting } from "../notes/projects.ts";
import { loadSecretPatterns } from "../notes/secrets.ts";
import { refusal } from "../refusal.ts";
import type { Report } from "../report.ts";
import type { Host } from "../search/host.ts";
import { type FileOptions, pathOf, readBatch } from "./batch.ts";
import type { LastImport } from "./last-import.ts";
import { applyImport, type Choices, hideRestored } from "./plan/apply.ts";
import type { Wishes } from "./plan/compare.ts";
import { planImport } from "./plan/plan.ts";
import { type FilePreview, previewOf } from "./plan/preview.ts";
import { changesIn, heldIn } from "./plan/problems.ts";
import { baseName, earlierFiles, identify, missingFiles, placeOf } from "./plan/sources.ts";
import type { FilePlan, IdentifiedFile } from "./plan/step.ts";
import type { FileNote, Location } from "./reading.ts";
import { type Repository, repositoriesIn } from "./repositories.ts";

/** What the person chose for all the notes. */
export type Common = Pick<FileNote, "private" | "shelf" | "kind" | "importance" | "at" | "until" | "source">;

export interface ImportOptions extends FileOptions, Common, Wishes {
  /** A name. */
  project?: string | null;
  /** The project is only the one at hand, so a source keeps its own, and what is about the person stays out of it. */
  projectIsDefault?: boolean;
  /** Each of several repositories gets a project. A preview proposes that, unless their files are in the notebook already. */
  byRepository?: boolean;
  /** Other names than those proposed, by folder. An empty one stands for `project`. */
  repositoryNames?: Record<string, string>;
  /** Where each file and each chosen folder lies, by name, from a host that knows. */
  locations?: Record<string, Location>;
  /** Where no preview shows it, report each line that changes a note which is there. */
  reportChanges?: boolean;
  /** For single files, by name. */
  answers?: Record<string, FileOptions>;
}

export interface Preview {
  ticket: number;
  files: FilePreview[];
  repositories: Repository[];
  byRepository: boolean;
  /** The projects that get every note without a project, and whether they get any but rules today. */
  open: { projects: string[]; inUse: boolean };
}

export interface Imported extends Report {
  /** Names the import, to undo it. Missing if it changed nothing. */
  at?: string;
}

interface Read extends Pick<Preview, "repositories" | "byRepository"> {
  files: IdentifiedFile[];
  wishes: Wishes;
  isPrivate?: boolean;
}

/** With the model, each costs as much as a search. */
const MOST_ASKED = 200;

export class Importer {
  private tickets = 0;
  private held?: Read & { ticket: number; shown: string };

  constructor(
    private readonly ledger: Ledger,
    private readonly last: LastImport,
    private readonly host: Host,
  ) {}

  async importAll(files: File[], options: ImportOptions, job: Job): Promise<Imported> {
    const read = await this.read(files, { byRepository: false, ...options }, job);
    return this.write(read, job, (writer, plans) => {
      const report = applyImport(writer, plans, {}, options.retractGone);
      return options.reportChanges
        ? { ...report, problems: report.problems.concat(changesIn(plans, writer.now, options.retractGone)) }
        : report;
    });
  }

  async preview(files: File[], options: ImportOptions, job: Job): Promise<Preview> {
    // Calls that waited for this module to load may arrive in any order.
    stopIfCancelled(job);
    const ticket = ++this.tickets;
    this.held = undefined;
    const read = await this.read(files, options, job);
    const view = viewOf(this.ledger.state, this.ledger.clock);
    const plans = planImport(view.state, view.now, read.files, read.wishes);
    const shown = outlineOf(plans);
    const previews = plans.map((plan) => previewOf(view, plan));
    if (ticket === this.tickets) this.held = { ...read, ticket, shown };
    const { repositories, byRepository } = read;
    return { ticket, files: previews, repositories, byRepository, open: openProjects(view) };
  }

  /** `onlyRulesFor` names projects that are to get only the rules among the notes without a project. */
  async accept(ticket: number, choices: Choices, onlyRulesFor: string[], job: Job): Promise<Imported> {
    const { held } = this;
    if (held?.ticket !== ticket) throw refusal("NotFound", "This preview is out of date. Look at it again.");
    const report = await this.write(held, job, (writer, plans) => {
      if (outlineOf(plans) !== held.shown)
        throw refusal(
          "NotFound",
          "Your notes have changed since this preview, so nothing was imported. Look at it again.",
        );
      for (const name of onlyRulesFor) setSetting(writer, projectKey(writer.state, name), GENERAL, "rules");
      return applyImport(writer, plans, choices);
    });
    this.drop(ticket);
    return report;
  }

  drop(ticket: number): void {
    if (this.held?.ticket === ticket) this.held = undefined;
  }

  private async read(chosen: File[], options: ImportOptions, job: Job): Promise<Read> {
    const project = options.project == null ? null : checkedProjectName(options.project);
    const locations = new Map(
      Object.entries(options.locations ?? {}).map(([name, at]) => [pathOf(name), at]),
    );
    const optionsFor = (name: string): FileOptions => ({
      ...options,
      ...options.answers?.[name],
      location: locations.get(name),
    });
    const { readings, paths } = await readBatch(chosen, optionsFor, job);
    const isAimed =
      (options.project != null && !options.projectIsDefault) ||
      options.byRepository ||
      options.dateOrder ||
      options.retractGone;
    if (options.reportChanges && isAimed && readings.some(({ records }) => records))
      throw refusal(
        "InvalidInput",
        "A backup comes in whole, with its own projects and dates. Leave out --project, --by-repository, --date-order and --retract-gone.",
      );
    const drafts = readings.flatMap((reading) => reading.drafts);
    for (const draft of drafts) addCommon(draft, options);
    await loadSecretPatterns(
      drafts.flatMap(({ text, remark, section, source }) => [text, remark, section, source]),
    );
    await this.ledger.settled();
    const { state } = this.ledger;
    const earlier = earlierFiles(state, readings);
    for (const missing of missingFiles(earlier.values(), locations, readings)) readings.push(missing);
    const namesakes = groupedBy(earlier, ([, [{ attributes }]]) => baseName(attributes.file ?? ""));
    const byPlace = groupedBy(earlier, ([, [{ attributes }]]) => attributes.place);
    const inBatch = new Set(readings.map(({ name }) => name));
    const repositories = repositoriesIn(paths);
    const wasHere = [...earlier.values()].some(
      ([{ attributes }]) => inBatch.has(attributes.file ?? "") && attributes.project === null,
    );
    const byRepository = repositories.length > 0 && (options.byRepository ?? (project === null && !wasHere));
    const isAtHand = options.projectIsDefault ?? options.project === undefined;
    const files: IdentifiedFile[] = [];
    for (const reading of readings) {
      const { name, fromChat, location } = reading;
      const own = byRepository ? repositories.find(({ folder }) => name.startsWith(folder)) : undefined;
      const named = own && (options.repositoryNames?.[own.folder] ?? own.name).trim();
      const into = named || (isAtHand && (fromChat || location?.isGeneral) ? null : project);
      const setting = {
        state,
        inBatch,
        namesakes: [
          ...new Set(
            [namesakes.get(baseName(name)), byPlace.get(placeOf(reading) ?? "")].flatMap((all) => all ?? []),
          ),
        ],
        project: projectKey(state, into),
        isAtHand: isAtHand && !named,
      };
      files.push(await identify(reading, setting, job));
    }
    const recalled = files.flatMap(({ reading, notes }) =>
      reading.name === PASTED || reading.fromChat ? notes : [],
    );
    for (const note of recalled
      .filter(({ id, draft }) => !draft.private && !state.get(id))
      .slice(0, MOST_ASKED)) {
      stopIfCancelled(job);
      const { nearest } = await import("../search/nearest.ts");
      const view = { ...viewOf(state, this.ledger.clock), host: this.host };
      note.isNearPrivate = (await nearest(view, note.text, { limit: 1 })).some(isPrivate);
    }
    const { anew, retractGone } = options;
    return { files, repositories, byRepository, wishes: { anew, retractGone }, isPrivate: options.private };
  }

  /** Plans inside the transaction, on the notebook as it is then. */
  private async write(
    { files, wishes, isPrivate: isHidden }: Read,
    job: Job,
    apply: (writer: Writer, plans: FilePlan[]) => Report,
  ): Promise<Imported> {
    let plans: FilePlan[] = [];
    const { result, records, reversal } = await this.ledger.commit(
      (writer) => {
        plans = planImport(writer.state, writer.now, files, wishes);
        const report = apply(writer, plans);
        if (isHidden) hideRestored(writer);
        return { ...report, at: writer.stamp };
      },
      { job, undoAs: "import" },
    );
    result.problems = result.problems.concat(heldIn(plans, records));
    if (!reversal || records.length === 0) return { ...result, at: undefined };
    const wasBackup = files.some(({ reading }) => reading.records);
    await this.last.set({ at: result.at, added: result.added, wasBackup, reversal });
    return result;
  }
}

function addCommon(
  draft: FileNote,
  { private: hidden, shelf, kind, importance, at, until, source }: Common,
): void {
  draft.private ||= hidden;
  if (draft.carried) return;
  draft.shelf = shelf ?? draft.shelf;
  draft.kind ??= kind;
  draft.importance ??= importance;
  draft.at ??= at;
  draft.until ??= until;
  if (source) draft.remark = draft.remark ? `${source}; ${draft.remark}` : source;
}

/** All that a plan takes from the notebook. While this stays the same, so does what the import does. */
function outlineOf(plans: readonly FilePlan[]): string {
  const parts = plans.map(({ steps, left, union }) => [
    steps.flatMap(({ id, change, replaces, updates, caution }) =>
      change === "new" && !caution
        ? []
        : [
            id,
            change,
            updates,
            caution,
            replaces.map((entry) => [entry.id, entry.replaced, entry.standing.retracted]),
          ],
    ),
    left.map(({ id }) => id),
    union?.erases,
  ]);
  return JSON.stringify(parts);
}

function openProjects({ state, now }: View): Preview["open"] {
  const keys = projectKeys(state).filter((key) => !reachOf(state, key).onlyRules);
  const inUse =
    keys.length > 0 &&
    listedNotes(state, null)
      .slice()
      .some((entry) => entry.attributes.shelf !== "rule" && isCurrent(entry, now));
  return { projects: keys.map((key) => projectName(state, key)), inUse };
}
