/** Short messages: seen at the foot of the page, and read out. */
import { signal } from "@preact/signals";
import type { Undo } from "../../worker/log/undo.ts";
import { notebook, onNotebookEvent, onWorkerCrash } from "../notebook/bridge.ts";
import { route } from "../shell/router.ts";
import { messageOf } from "./format.ts";

const SHOWN_AT_ONCE = 2;

export interface Toast {
  id: number;
  message: string;
  failed?: boolean;
  offer?: { label: string; run: () => void };
}

export const toasts = signal<Toast[]>([]);
export const announcement = signal({ id: 0, message: "" });
/** A modal dialog makes the rest of the page inert, so the topmost one shows the toasts. */
export const openDialogs = signal<string[]>([]);

type Step = () => Promise<unknown>;

interface UndoOptions {
  /** Does the change again, where `undo` is a function. A token is redone by the notebook. */
  redo?: Step;
  /** Brings the page in line after an Undo (true) or a Redo (false). */
  after?: (isUndone: boolean) => void;
}

interface Change extends UndoOptions {
  /** Of the toast that offers to reverse it. */
  id: number;
  message: string;
  undo: Undo | Step;
  /** Of the screen on which it was made. */
  path: string;
}

let count = 0;
let changedAt = -Infinity;
const changes: { done: Change[]; undone: Change[] } = { done: [], undone: [] };
let reversing = Promise.resolve();

// A new worker knows nothing of the old one's undo tokens.
onWorkerCrash(() => {
  dismissUndoOffers();
  Object.assign(changes, { done: [], undone: [] });
});

// A message may quote what has just been erased.
onNotebookEvent((event) => {
  if (event.type !== "changed" || !event.erased) return;
  const unquoted = (message: string): string => message.replace(/“.*”/s, "“…”");
  for (const change of [...changes.done, ...changes.undone]) change.message = unquoted(change.message);
  toasts.value = toasts
    .peek()
    .map((shown) => (shown.offer ? { ...shown, message: unquoted(shown.message) } : shown));
});

/** For screen readers alone: "12 results". */
export function announce(message: string): void {
  announcement.value = { id: ++count, message };
}

export function toast(message: string, offer?: Toast["offer"]): void {
  show({ id: ++count, message, offer });
}

export function toastError(error: unknown): void {
  show({ id: ++count, message: messageOf(error), failed: true });
}

/**
 * `undo` is the token of an `Undoable`, or a function for a change outside the log. Undo and Redo repeat the
 * message's first sentence, so let that name the change: `Retracted ${quoted(text)}.`
 */
export function toastUndo(message: string, undo: Undo | Step, options?: UndoOptions): void {
  dismissUndoOffers();
  changes.undone = [];
  offerReversal({ id: 0, message, undo, path: route.peek().path, ...options }, message, "done");
}

/** For a change that was taken back by another way than Undo. */
export function forgetUndo(undo: Undo): void {
  changes.done = changes.done.filter((change) => change.undo !== undo);
}

export function lastChangeTime(): number {
  return changedAt;
}

/** With a path, only among the changes that were made on that screen. */
export function undoLast(path?: string): Promise<void> {
  return reverse("done", (change) => !path || change.path === path);
}

export function redoLast(): Promise<void> {
  return reverse("undone", () => true);
}

/** One at a time, so that two quick presses keep their order. */
function reverse(from: keyof typeof changes, isMeant: (change: Change) => boolean): Promise<void> {
  reversing = reversing.then(async () => {
    const isUndo = from === "done";
    const change = changes[from].findLast(isMeant);
    changes[from] = changes[from].filter((each) => each !== change);
    if (!change) return toast(isUndo ? "Nothing to undo." : "Nothing to redo.");
    dismiss(change.id);
    try {
      if (typeof change.undo !== "function") change.undo = await notebook.undo(change.undo);
      else await (isUndo ? change.undo : change.redo)?.();
    } catch (error) {
      // Only a passing failure is worth another try. Any other would bar the way to earlier changes.
      if (/^Storage/.test((error as Error).name)) changes[from].push(change);
      // To the notebook, a redo is the undo of an undo.
      return toastError(isUndo ? error : messageOf(error).replace("cannot be undone", "cannot be redone"));
    }
    change.after?.(isUndo);
    const said = `${isUndo ? "Undone" : "Redone"}: ${firstSentence(change.message)}`;
    if (typeof change.undo !== "function" || change.redo)
      offerReversal(change, said, isUndo ? "undone" : "done");
    else toast(said);
  });
  return reversing;
}

function offerReversal(change: Change, message: string, side: keyof typeof changes): void {
  // One offer on the page at a time: there is no doubt which change it takes back.
  dismissUndoOffers();
  change.id = ++count;
  changedAt = performance.now();
  changes[side].push(change);
  const offer = {
    label: side === "done" ? "Undo" : "Redo",
    run: () => reverse(side, (each) => each === change),
  };
  show({ id: change.id, message, offer });
}

function dismissUndoOffers(): void {
  for (const { id } of [...changes.done.slice(-1), ...changes.undone.slice(-1)]) dismiss(id);
}

/** A full stop between quotation marks ends nothing. */
export function firstSentence(message: string): string {
  return /^(?:“[^”]*”|[^“])*?\.(?= |$)/.exec(message)?.[0] ?? message;
}

/** Takes away the messages that only said what was done. */
export function dismissRemarks(): void {
  toasts.value = toasts.peek().filter(({ offer, failed }) => offer || failed);
}

export function dismiss(id: number): void {
  toasts.value = toasts.peek().filter((shown) => shown.id !== id);
}

function show(next: Toast): void {
  const kept = toasts
    .peek()
    .filter(({ message, offer, failed }) => (offer || failed) && message !== next.message);
  toasts.value = [...kept, next].slice(-SHOWN_AT_ONCE);
}
