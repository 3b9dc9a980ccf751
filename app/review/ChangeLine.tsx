import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { NotePatch } from "../../worker/api/edits.ts";
import type { Note } from "../../worker/notes/note.ts";
import type { Change } from "../../worker/review/week.ts";
import { changeNote } from "../note/change.ts";
import { NoteText } from "../note/NoteText.tsx";
import { TextEditor } from "../note/TextEditor.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { ShareWithTeam } from "../projects/ShareWithTeam.tsx";
import { Button } from "../ui/Button.tsx";
import { quoted } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";

export const DEEDS: Record<Change["kind"], string> = {
  wrote: "Saved",
  replaced: "Replaced",
  dropped: "Retracted",
  requested: "Asked to change",
  changed: "Adjusted",
  repeated: "Met again",
  summarised: "Summarised",
};

/** One change of a chat, with what the person can do about it in place. */
export function ChangeLine({ change }: { change: Change }): JSX.Element {
  const { id, kind, older, words, stands, corrected, note } = change;
  const [mode, setMode] = useState<"offers" | "editor" | "team">();
  const action = useAction(async (work: () => unknown) => {
    setMode(undefined);
    await work();
  });
  const latest = corrected ?? note;
  const said = quoted(latest?.text ?? words);
  const isLive = stands && latest?.status === "current";
  const offer = (label: string, work: () => unknown): JSX.Element => (
    <Button label={label} onClick={() => action.run(work)} />
  );
  const set = (patch: NotePatch, done: string) => () => changeNote(latest as Note, patch, done);
  const takeBack = async (): Promise<void> =>
    toastUndo(`Took back: ${DEEDS[kind].toLowerCase()} ${said}.`, (await notebook.undoDeed(id)).undo);
  const labels = [
    !stands ? (kind === "requested" ? "Answered" : "Taken back") : kind !== "wrote" && DEEDS[kind],
    stands && corrected && "Corrected by you",
    isLive && latest.shelf === "rule" && (latest.lesson?.earned === false ? "Proposed rule" : "Rule"),
    isLive && latest.shelf === "state" && "Open task",
    isLive && (latest.private ? "Private" : latest.held && "Held back"),
  ];
  const text = latest && <NoteText text={latest.text} />;
  const isStruck = stands ? latest?.status !== "current" : kind === "wrote" || kind === "replaced";
  if (mode === "editor" && latest)
    return (
      <li>
        <TextEditor note={latest} onClose={() => setMode(undefined)} />
      </li>
    );
  return (
    <li class="review-change">
      <div class="review-text" dir="auto">
        {stands &&
          older.map(({ id, text }) => (
            <s key={id}>
              <NoteText text={text} inline />
            </s>
          ))}
        {labels.map(
          (label) => label && <span class={`chip ${label === DEEDS.dropped ? "danger" : ""}`}>{label}</span>,
        )}
        {latest && (isStruck ? <s class="inline">{text}</s> : text)}
        {words && <p class={latest ? "muted small" : undefined}>{words}</p>}
      </div>
      {stands && (
        <Button
          icon="more"
          aria-label={`Change ${said}`}
          aria-expanded={mode === "offers"}
          onClick={() => setMode(mode ? undefined : "offers")}
        />
      )}
      {mode === "team" && latest && <ShareWithTeam note={latest} onClose={() => setMode(undefined)} />}
      {mode === "offers" && (
        <div class="row">
          {stands && !corrected && offer("Undo", takeBack)}
          {isLive && (
            <>
              {offer("Edit", () => setMode("editor"))}
              {latest.private
                ? offer("Give to agents", set({ private: false }, `Let agents have ${said}.`))
                : offer("Make private", set({ private: true }, `Made ${said} private.`))}
              {latest.project !== null &&
                !latest.private &&
                !latest.held &&
                offer("Share with the team", () => setMode("team"))}
              {latest.lesson?.earned === false &&
                offer("Confirm", set({ confirmed: true }, `Confirmed ${said} as a rule.`))}
            </>
          )}
          {latest && (
            <a class="button quiet" href={`#/note/${latest.id}`}>
              Open
            </a>
          )}
        </div>
      )}
    </li>
  );
}
