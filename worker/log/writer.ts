import { dayAt } from "../language/day.ts";
import { formatTime } from "../language/time.ts";
import type { Clock, Random } from "../platform/ports.ts";
import { viaOfOlderLine } from "./format/attributes.ts";
import { randomId } from "./format/ids.ts";
import { parseLine } from "./format/parse.ts";
import type { Hold, LogRecord, MarkRecord, NoteRecord, SummaryRecord } from "./format/records.ts";
import { formatLine, formatPosition, notePairs, stubOf, type WrittenAttributes } from "./format/spell.ts";
import { onTopic, topicKey } from "./state/chains.ts";
import type { Entry } from "./state/entry.ts";
import { SEALED } from "./state/privacy.ts";
import { tallyOf } from "./state/projects.ts";
import type { State } from "./state/state.ts";

export interface NoteToWrite extends WrittenAttributes {
  text: string;
  /** Random unless given. */
  id?: string;
  /** The project's count of journal notes unless given. */
  n?: number;
}

export interface MarkToWrite {
  /** A note's `lineId` (for a link, its `id`), a summary's id, or NOTEBOOK. */
  target: string;
  key: string;
  of?: string;
  /** Empty unsets the key. */
  value: string;
  /** A person's words. Put them on the note that they are about, so that erasing it drops them. */
  text?: string;
  why?: Hold;
  /** Its date, if not now. */
  at?: number;
}

export type SummaryToWrite = Pick<SummaryRecord, "project" | "first" | "last" | "digest" | "text" | "from">;

interface Answer {
  id: string;
  time: number;
  replaced: boolean;
}

/** Collects the lines of one commit. It trusts its input; `state` does not yet hold what it wrote. */
export class Writer {
  /** Those that are first made here, and so pass the gate. */
  records: LogRecord[] = [];
  /** Lines from another device or a backup, which merge as they are. */
  readonly arrived: LogRecord[] = [];
  /** The person brings `arrived` in, so its notes are checked against their private ones. */
  restores = false;
  /** The notes that the person chose to let agents have, with their other versions. */
  readonly released = new Set<string>();
  /** The time of writing, as lines spell it. */
  readonly stamp: string;
  /** The agent in whose name all is written. */
  readonly by?: string;
  private readonly signature: { by?: string; chat?: string };
  private readonly journalCounts = new Map<string | null, number>();
  private readonly answers = new Map<string, Answer[]>();
  private readonly lastMarks = new Map<string, number>();
  private shelved = 0;

  constructor(
    readonly state: State,
    readonly now: number,
    private readonly clock: Clock,
    private readonly random: Random,
    agent?: { name: string; chat?: string },
  ) {
    this.by = agent?.name;
    this.signature = { by: agent?.name, chat: agent?.chat };
    this.stamp = this.stampAt(now);
  }

  add(record: LogRecord): LogRecord {
    this.arrived.push(record);
    return record;
  }

  /** For a line that is spelled already. */
  write<Written extends LogRecord>(record: Written): Written {
    this.records.push(record);
    return record;
  }

  note(note: NoteToWrite): NoteRecord {
    const id = note.id ?? randomId(this.random);
    const n = note.n ?? this.nextN(note);
    const via = note.via ?? (viaOfOlderLine(note) && "typed");
    const spell = (replaces?: readonly string[]): NoteRecord => {
      const pairs = notePairs(n, { ...note, replaces, via, ...this.signature });
      return parseLine(formatLine(this.stamp, "note", id, pairs, note.text)) as NoteRecord;
    };
    const record = spell(note.replaces);
    if (!note.topic) return this.write(record);
    const earlier = this.joinTopic(record, note.topic);
    return this.write(spell([...new Set([...record.attributes.replaces, ...earlier])]));
  }

  /** Dated after any mark seen for its key, so that a slow clock cannot lose to an earlier action. */
  mark({ target, key, of = "", value, text, why, at }: MarkToWrite): MarkRecord {
    const name = `${target} ${key} ${of}`;
    const seen =
      this.lastMarks.get(name) ?? this.state.marks.get(target, key, of)?.written ?? Number.NEGATIVE_INFINITY;
    const written = Math.max(at ?? this.now, seen + 1);
    this.lastMarks.set(name, written);
    const stamp =
      at !== undefined ? formatTime(written, 0) : written === this.now ? this.stamp : this.stampAt(written);
    const line = formatLine(stamp, "mark", target, { key, of, value, why, ...this.signature }, text);
    return this.write(parseLine(line) as MarkRecord);
  }

  /** For `private` and `excluded`: the last word on a chain decides, so this one is dated after all of them. */
  markOnChain(mark: MarkToWrite, members: readonly string[] = [mark.target]): void {
    this.mark({ ...mark, at: this.afterChains(members, mark.target) });
  }

  /** Undefined if now is late enough. */
  afterChains(members: readonly string[], except?: string): number | undefined {
    const { state } = this;
    let latest = Number.NEGATIVE_INFINITY;
    for (const id of members.flatMap((member) => state.links.chainOf(member))) {
      const entry = state.get(id);
      if (entry?.attributes.private && id !== except) latest = Math.max(latest, entry.written);
      for (const key of ["private", "excluded"])
        latest = Math.max(latest, state.marks.get(entry?.lineId ?? id, key)?.written ?? latest);
      for (const { written } of state.marks.all(id, SEALED).values()) latest = Math.max(latest, written);
    }
    return latest < this.now ? undefined : latest + 1;
  }

  /** With `why`, the note is held until the person answers. */
  exclude(target: string, why?: Hold, at?: number): void {
    this.mark({ target, key: "excluded", value: "yes", why, at });
  }

  /** `newer` replaces `older`, though both are already written. */
  link(newer: string, older: string): void {
    this.mark({ target: newer, key: "link", of: older, value: "yes" });
  }

  /**
   * The note was met again. The origin defaults to today. A file or a reply passes a hash of itself
   * as `once`, and then signals only the first time. Returns whether it signalled.
   */
  signal(entry: Entry, { origin, once }: { origin?: string; once?: string } = {}): boolean {
    const { signals } = entry.standing;
    if (once && signals.some((signal) => signal.once === once)) return false;
    if (once && this.state.marks.value(entry.lineId, "ignored", once)) {
      this.mark({ target: entry.lineId, key: "ignored", of: once, value: "" });
      return true;
    }
    let written = this.now;
    for (const signal of signals) if (signal.written === written) written++;
    const text = origin ?? dayAt(this.now, this.clock);
    this.write(
      parseLine(formatLine(this.stampAt(written), "signal", entry.lineId, { once, ...this.signature }, text)),
    );
    return true;
  }

  summary(summary: SummaryToWrite): SummaryRecord {
    const pairs = {
      project: summary.project,
      first: formatPosition(summary.first),
      last: formatPosition(summary.last),
      digest: summary.digest,
      erased: this.state.erasures.within(summary).join(","),
      from: summary.from.join(","),
      ...this.signature,
    };
    const line = formatLine(this.stamp, "summary", randomId(this.random), pairs, summary.text);
    return this.write(parseLine(line) as SummaryRecord);
  }

  erase(entry: Entry): void {
    for (const record of this.state.recordsOf(entry.lineId)) this.write(parseLine(stubOf(record)));
  }

  /** Other shelves count within the batch, which keeps a file's order. */
  private nextN({ shelf = "journal", project = null }: NoteToWrite): number {
    if (shelf !== "journal") return this.shelved++;
    const n = this.journalCounts.get(project) ?? tallyOf(this.state, project).journal;
    this.journalCounts.set(project, n + 1);
    return n;
  }

  /** Puts the note among its topic's answers by its time, and returns those that it replaces. */
  private joinTopic({ id, time, attributes }: NoteRecord, topic: string): string[] {
    const key = topicKey(attributes.project, topic);
    const answers =
      this.answers.get(key) ??
      onTopic(this.state, attributes.project, topic)
        // What was taken back answers nothing, and must not strike an answer that is dated before it.
        .filter(({ standing }) => !standing.retracted)
        .map(({ id, time, replaced }) => ({ id, time, replaced }));
    const others = answers.filter((answer) => answer.id !== id);
    const earlier = others.filter((answer) => answer.time <= time);
    const later = this.strikingAnswers(
      others.filter((answer) => answer.time > time),
      [...attributes.replaces, ...earlier.map((answer) => answer.id)],
    );
    const replaces = earlier.filter(
      (answer) => !answer.replaced || (later.length > 0 && answer === earlier.at(-1)),
    );
    for (const answer of later) if (!answer.replaced || answer === later[0]) this.link(answer.id, id);
    for (const answer of replaces) answer.replaced = true;
    const all = [...others, { id, time, replaced: later.length > 0 }];
    this.answers.set(
      key,
      all.sort((a, b) => a.time - b.time),
    );
    return replaces.map((answer) => answer.id);
  }

  /**
   * Of the answers dated after a new note, those that may replace it. One that the note will reach through `older`
   * would close a cycle, and where all are replaced, none has a say any more.
   */
  private strikingAnswers(later: Answer[], older: string[]): Answer[] {
    if (later.length === 0) return later;
    const reached = new Set(older);
    for (const id of reached) for (const target of this.state.links.olderThan(id)) reached.add(target);
    const apart = later.filter(({ id }) => !reached.has(id));
    return apart.some(({ replaced }) => !replaced) ? apart : [];
  }

  private stampAt(millis: number): string {
    return formatTime(millis, this.clock.offsetAt(millis));
  }
}
