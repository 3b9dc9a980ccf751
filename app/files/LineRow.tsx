import type { JSX } from "preact";
import type { Choice } from "../../worker/import/plan/apply.ts";
import type { Group, PreviewLine } from "../../worker/import/plan/preview.ts";
import { NearNotes } from "../note/NearNotes.tsx";
import { NoteText } from "../note/NoteText.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { formatDay } from "../ui/format.ts";
import { SHELF_WORDS } from "../ui/plain-words.ts";
import { Tick } from "../ui/Tick.tsx";
import { audienceOf, choiceOf } from "./choices.ts";
import { isAsked } from "./PersonalQuestion.tsx";

export interface Choosing {
  asksPersonal: boolean;
  choices: Record<string, Choice>;
  /** What is set to undefined goes back to what "Import" does by itself. */
  choose: (key: string, choice: Choice) => void;
}

interface Props extends Choosing {
  line: PreviewLine;
  group: Group;
}

export function LineRow({ line, group, asksPersonal, choices, choose }: Props): JSX.Element {
  const { id, key, text, secret } = line;
  const choice = choiceOf(line, choices);
  const replaces = [choice.replaces ?? []].flat();
  const { data: near = [] } = useQuery(
    async () =>
      group === "new" && !line.struck
        ? notebook.nearest(text, { project: line.project, includePrivate: true })
        : [],
    [id],
  );
  const tick = (label: JSX.Element | string, checked: boolean, on: Choice, off: Choice): JSX.Element => (
    <Tick checked={checked} onChange={() => choose(key, checked ? off : on)}>
      {label}
    </Tick>
  );
  const words = (
    <span class="grow import-text" dir="auto">
      {line.struck ? <s>{text}</s> : <NoteText text={text} />}
    </span>
  );
  const details = [
    line.at && formatDay(line.at),
    line.section,
    line.part && `part ${line.part}`,
    line.when && !text.includes(line.when.slice(0, -1)) && `when: ${line.when}`,
    line.remark,
    line.line && !asksPersonal && `line\u00a0${line.line}`,
  ];
  const isComing = group !== "gone" && choice.action !== "omit";
  const shelf = choice.shelf ?? line.shelf;
  const asks = isComing && asksPersonal && group === "new" && isAsked(line);
  const isPrivate = choice.private ?? line.private === true;
  // What the file itself hides cannot be shown from here.
  const mayChoose = isComing && !line.updates && (!line.private || line.caution);
  const privateTick = tick(
    "Private",
    isPrivate,
    { private: true, share: undefined },
    { private: line.caution ? false : undefined },
  );
  return (
    <li class="import-line">
      {group === "gone" ? (
        <p class="row">{words}</p>
      ) : (
        tick(words, isComing, { action: undefined }, { action: "omit" })
      )}
      <div class={group === "gone" ? "muted small" : "under muted small"}>
        <p class="row">
          {shelf !== "journal" && !asks && <span class="chip accent">{SHELF_WORDS[shelf].one}</span>}
          {isComing && <bdi class="chip">{audienceOf(line, choice)}</bdi>}
          {line.struck && <span class="chip warning">no longer true</span>}
          <bdi>{details.filter(Boolean).join(" · ")}</bdi>
        </p>
        {group === "gone" &&
          tick(
            "Retract this note",
            choice.action === "retract",
            { action: "retract" },
            { action: undefined },
          )}
        {mayChoose && (
          <div class="row">
            {asks &&
              !isPrivate &&
              tick(
                "For every agent",
                shelf === "rule",
                { shelf: "rule" },
                { shelf: line.shelf === "rule" ? "fact" : undefined },
              )}
            {privateTick}
          </div>
        )}
        {isComing && line.caution && <p>{line.caution}</p>}
        {isComing && line.updates?.map((update) => <p key={update}>{update}</p>)}
        {isComing && secret && (
          <div class="notice warning stack tight">
            <p>This looks like it holds {secret}. No agent gets it until you choose.</p>
            {tick(
              "It is no secret",
              choice.share === true,
              { share: true, private: undefined },
              { share: undefined },
            )}
          </div>
        )}
        {isComing &&
          group === "changed" &&
          tick(
            <span>
              Replace <q dir="auto">{line.was.join(" ")}</q>
              {line.keeps?.length ? `. It stays: ${line.keeps.join(", ")}` : ""}
            </span>,
            choice.action !== "beside",
            { action: undefined },
            { action: "beside" },
          )}
        {isComing && (
          <NearNotes
            notes={near.map(({ note }) => note)}
            ticked={replaces}
            onToggle={(note, isOn) =>
              choose(id, {
                replaces: isOn ? [...replaces, note.id] : replaces.filter((other) => other !== note.id),
              })
            }
          />
        )}
      </div>
    </li>
  );
}
