/** One linked folder: a round reads its inbox, and brings CARRYOVER.md and the answers up to date. */

import type { Handoff } from "../../context/handoffs/handed.ts";
import { readHandoffs, recordHandoff } from "../../context/handoffs/store.ts";
import { headerOf } from "../../context/instructions.ts";
import { formatTime, MINUTE } from "../../language/time.ts";
import type { Ledger } from "../../log/ledger.ts";
import { projectName } from "../../log/state/projects.ts";
import { type View, viewOf } from "../../log/state/view.ts";
import { findSecrets, loadSecretPatterns } from "../../notes/secrets.ts";
import type { Folder, FolderHandle } from "../../platform/ports.ts";
import { isRefusal, refusal } from "../../refusal.ts";
import type { Question } from "../../replies/answer.ts";
import { applyForCaller } from "../../replies/from-caller.ts";
import { isQuestion } from "../../replies/item.ts";
import { parseReplies } from "../../replies/parse.ts";
import { leavesNothingToDecide, planReplies } from "../../replies/plan.ts";
import type { Host } from "../../search/host.ts";
import { authorOf } from "../caller.ts";
import { ANSWERS_FILE, CONTEXT_FILE, INBOX_FILE, OWN_FILE } from "./files.ts";
import { Inbox, type Letter, QUIET_FOR } from "./inbox.ts";
import { type Asked, outboxOf } from "./outbox.ts";
import { readText } from "./read-text.ts";

const REPLIES_ANSWERED = 3;
/** Notes expire with time alone. */
const REWRITE_EVERY = 10 * MINUTE;

/** What this device keeps about a linked folder. It holds no text of a note. */
export interface StoredFolder {
  id: string;
  handle: FolderHandle;
  /** The project's key. */
  project: string | null;
  tokens: number;
  /** Replies are applied without asking, under the rules for a connected agent. */
  acceptsInbox?: boolean;
  /** The keys of the letters that were accepted or dismissed, and are still in a file. */
  settled: string[];
  /** The keys of the letters that were accepted by themselves, as far as they could be. */
  tried?: string[];
}

export interface FolderStatus extends Pick<StoredFolder, "id" | "handle" | "tokens" | "acceptsInbox"> {
  name: string;
  /** The project's name. */
  project: string | null;
  state: "linked" | "needs-permission" | "failed";
  /** The cause and the next step, unless it is linked. */
  problem?: string;
  /** What waits for the person. */
  letters: { key: string; text: string; isReply: boolean }[];
  /** Its files seem to hold a password or a key. */
  holdsSecret: boolean;
  /** Settled replies cannot be taken out of the inbox here. */
  inboxStays: boolean;
}

export class LinkedFolder {
  readonly inbox: Inbox;
  private asked: Asked[] = [];
  private seen = new Set<string>();
  private holdsSecret = false;
  private inboxStays = false;
  /** What the files were last made from, and what the letters were last planned against. */
  private written: unknown[] = [];
  private planned: unknown[] = [];

  constructor(
    private readonly ledger: Ledger,
    private readonly folder: Folder,
    private readonly host?: Host,
  ) {
    this.inbox = new Inbox(folder);
  }

  /** Changes `stored.settled`. It never throws: the status tells what failed. */
  async tend(stored: StoredFolder): Promise<FolderStatus> {
    let failure: Pick<FolderStatus, "state" | "problem"> | undefined;
    const attempt = (work: () => Promise<void>): Promise<void> =>
      work().catch((error) => {
        failure ??= failureOf(error, this.folder.name);
      });
    await attempt(async () => {
      if (!(await this.folder.isAllowed())) throw new DOMException("", "NotAllowedError");
    });
    if (!failure) {
      // A fault in the inbox must not keep erased text in the other files.
      await attempt(() => this.readInbox(stored));
      await attempt(() => this.writeFiles(stored));
    }
    const project = projectName(this.ledger.state, stored.project);
    return {
      ...{ id: stored.id, handle: stored.handle, name: this.folder.name, tokens: stored.tokens, project },
      ...{ acceptsInbox: stored.acceptsInbox, holdsSecret: this.holdsSecret, inboxStays: this.inboxStays },
      state: "linked",
      letters: this.waiting(stored).map((letter) => ({ key: letter.key, ...readable(letter, project) })),
      ...failure,
    };
  }

  /** No later round will come to trim what was accepted a moment ago. */
  async leave({ settled }: StoredFolder): Promise<void> {
    await this.inbox.read(0);
    await this.inbox.clear(new Set(settled), QUIET_FOR + this.ledger.clock.now());
  }

  private waiting({ settled }: StoredFolder): Letter[] {
    return [...new Map(this.inbox.letters.map((letter) => [letter.key, letter])).values()].filter(
      ({ key }) => !settled.includes(key),
    );
  }

  private async readInbox(stored: StoredFolder): Promise<void> {
    const { clock } = this.ledger;
    await this.inbox.read(clock.now());
    const { letters } = this.inbox;
    const keys = new Set(letters.map(({ key }) => key));
    stored.settled = stored.settled.filter((key) => keys.has(key));
    stored.tried = stored.tried?.filter((key) => keys.has(key));
    const view = viewOf(this.ledger.state, clock);
    const basis = [letters, view.state, view.state.version, stored.acceptsInbox];
    if (differs(basis, this.planned)) {
      for (const letter of this.waiting(stored)) await this.readLetter(view, stored, letter);
      [this.planned, this.seen] = [basis, keys];
    }
    this.inboxStays = !(await this.inbox.clear(new Set(stored.settled), clock.now()));
  }

  /** Takes its questions, and settles it if it leaves the person nothing to decide. */
  private async readLetter(view: View, stored: StoredFolder, letter: Letter): Promise<void> {
    const { text, isReply } = readable(letter, projectName(view.state, stored.project));
    if (!isReply) return;
    const questions: Question[] = parseReplies(text).flatMap(({ items }) => items.filter(isQuestion));
    if (questions.length > 0 && !this.seen.has(letter.key)) {
      const { store, clock } = this.ledger;
      const at = formatTime(view.now, clock.offsetAt(view.now));
      const newest = (earlier: Asked[] = []): Asked[] =>
        [
          { at, questions },
          ...earlier.filter((each) => JSON.stringify(each.questions) !== JSON.stringify(questions)),
        ].slice(0, REPLIES_ANSWERED);
      // A query may hold a note's words, so it is kept where erasing reaches it.
      const { era } = view.state;
      const kept = newest(await store.cache.get<Asked[]>(askedKey(stored)));
      if (this.ledger.state.era === era) await store.cache.set(askedKey(stored), kept);
      this.asked = newest(this.asked);
    }
    if (letter.unfinished) return;
    const handoffs = await readHandoffs(this.ledger);
    const isDone =
      leavesNothingToDecide(planReplies(view, text, { expected: stored.project, handoffs })) ||
      (await this.accept(stored, letter.key, text, handoffs));
    if (isDone) stored.settled.push(letter.key);
  }

  /** Gives whether all of it was taken. Each letter gets one try, or the next round would redo what the person undid. */
  private async accept(
    stored: StoredFolder,
    key: string,
    text: string,
    handoffs: Handoff[],
  ): Promise<boolean> {
    if (!stored.acceptsInbox || stored.tried?.includes(key)) return false;
    const agent = this.folder.name;
    await loadSecretPatterns([text]);
    const caller = { agent, coding: true, project: projectName(this.ledger.state, stored.project) };
    const { result } = await this.ledger.commit(
      (writer) => applyForCaller(writer, viewOf(writer.state, this.ledger.clock), text, caller, handoffs),
      { author: authorOf(caller, true) },
    );
    stored.tried = [...(stored.tried ?? []), key];
    return result.problems.length === 0;
  }

  private async writeFiles(stored: StoredFolder): Promise<void> {
    const { store, clock } = this.ledger;
    const kept = (await store.cache.get<Asked[]>(askedKey(stored))) ?? [];
    if (kept.length > 0 && (this.asked.length === 0 || kept[0].at !== this.asked[0].at)) this.asked = kept;
    const names = await this.folder.names();
    await this.ledger.settled();
    const view = viewOf(this.ledger.state, clock);
    const basis = [
      view.state,
      view.state.version,
      view.day,
      Math.floor(view.now / REWRITE_EVERY),
      stored.tokens,
      this.asked,
    ];
    if (!differs(basis, this.written) && names.includes(CONTEXT_FILE) && names.includes(ANSWERS_FILE)) return;

    const { era } = view.state;
    const hosted = { ...view, host: this.host };
    const outbox = await outboxOf(hosted, stored, this.asked);
    // Text that was hidden while this was made must not be written. The change itself starts the next round.
    if (this.ledger.state.era !== era) return;
    for (const [name, text] of outbox.files) {
      const before = await readText(this.folder, name);
      checkOwn(name, before);
      if (before !== text) await this.folder.write(name, text);
    }
    await loadSecretPatterns(outbox.files.map(([, text]) => text));
    this.holdsSecret = outbox.files.some(([, text]) => findSecrets(text).length > 0);
    this.written = basis;
    await recordHandoff(this.ledger, this.folder.name, outbox.handed);
  }
}

export function askedKey({ id }: StoredFolder): string {
  return `agents/asked/${id}`;
}

export function checkOwn(name: string, text: string | undefined): void {
  if (text?.trim() && !text.includes(OWN_FILE))
    throw refusal(
      "InvalidInput",
      `The folder holds a ${name} that Carryover did not write. Rename or move it, so that it is not overwritten.`,
    );
}

/** Agents forget the first and the last line. The folder says which project is meant. */
function readable(
  { text, isBlock, unfinished }: Letter,
  project: string | null,
): { text: string; isReply: boolean } {
  if (isBlock) return { text, isReply: true };
  const wrapped = `${headerOf(project, "inbox")}\n${text}${unfinished ? "" : "\nEND"}`;
  const isReply = parseReplies(wrapped).some(({ items }) => items.length > 0);
  return { text: isReply ? wrapped : text, isReply };
}

function differs(basis: unknown[], before: unknown[]): boolean {
  return basis.some((value, at) => value !== before[at]);
}

function failureOf(error: Error, folder: string): Pick<FolderStatus, "state" | "problem"> {
  if (error.name === "NotAllowedError" || error.name === "SecurityError") {
    const problem = `The browser needs your permission again for “${folder}”. Until then its files go stale, and may hold text that you have since erased or made private.`;
    return { state: "needs-permission", problem };
  }
  const causes: Record<string, string> = {
    NotFoundError: `The folder “${folder}” was moved or deleted. Put it back, or unlink it and link its new place.`,
    QuotaExceededError: `The disk that holds “${folder}” is full. Free some space, and the files are written again.`,
    TypeMismatchError: `“${folder}” holds a folder named like ${CONTEXT_FILE}, ${INBOX_FILE} or ${ANSWERS_FILE}. Rename that.`,
  };
  const busy = `“${folder}” could not be used just now (${error.name}), perhaps because another program has a file open. Carryover keeps trying.`;
  return { state: "failed", problem: causes[error.name] ?? (isRefusal(error) ? error.message : busy) };
}
