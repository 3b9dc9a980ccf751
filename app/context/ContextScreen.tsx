import "./context.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ContextOptions } from "../../worker/api/context.ts";
import type { ContextPreview } from "../../worker/context/preview.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { useRead } from "../notebook/useRead.ts";
import { asOf, scope } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { Empty } from "../ui/Empty.tsx";
import { formatDay, plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { sizeInWords } from "../ui/plain-words.ts";
import { Screen } from "../ui/Screen.tsx";
import { Segmented } from "../ui/Segmented.tsx";
import { useSettled } from "../ui/useSettled.ts";
import { Contents } from "./Contents.tsx";
import { Controls } from "./Controls.tsx";
import { LeftOut } from "./LeftOut.tsx";
import { MissingSummaries } from "./MissingSummaries.tsx";
import { OneProject } from "./OneProject.tsx";
import { OpenInChat } from "./OpenInChat.tsx";
import { Preview } from "./Preview.tsx";
import { currentRequest } from "./request.ts";
import { type Copier, useCopy } from "./useCopy.tsx";

const FORMS = [
  ["explained", "Explained"],
  ["plain", "Plain text"],
] as const;

export default function ContextScreen(): JSX.Element {
  const request = currentRequest();
  const options = { ...scope.value, ...request };
  const query = useSettled(request.query);
  const {
    data: preview,
    busy,
    standIn,
  } = useRead("contextPreview", { ...options, query }, { message: true });
  const copier = useCopy();
  const copy = () =>
    copier.copy(
      () => notebook.contextPreview(options, { message: true }),
      `Context copied${request.query.trim() && ", with your message"}. Paste it into any chat.`,
    );

  return (
    <Screen
      title="Context"
      lead="What a chat should know of your notes. Copy it, and paste it at the start of the chat."
      actions={
        <Button icon="copy" label="Copy context" class="primary" aria-busy={copier.busy} onClick={copy} />
      }
    >
      {/* First, since all that follows comes late and changes its height with them. */}
      <Controls {...request} />
      <OneProject thing="context" />
      {preview && (
        <>
          <Contents preview={preview} />
          {!asOf.value && <Changes options={options} copier={copier} />}
          {/* While another is on its way, this one is no longer what the screen asks for. */}
          <div inert={busy || query !== request.query}>
            <OpenInChat context={preview} copier={copier} />
          </div>
          <Result preview={preview} busy={busy} />
        </>
      )}
      {standIn}
      {copier.dialog}
    </Screen>
  );
}

function Changes({ options, copier }: { options: ContextOptions; copier: Copier }): JSX.Element | null {
  const { data, failure } = useQuery(
    () => notebook.contextChanges(options),
    [options.project, options.tokens, options.instructions],
    { status: "handoffs" },
  );
  if (!data) return failure;
  const when = `${formatDay(data.lastCopied, { relative: true })}, ${data.lastCopied.slice(11, 16)}`;
  const fitting = Math.max(0, data.count - data.left);
  const done =
    data.left > 0
      ? `Copied ${fitting} of ${data.count} changes. Paste them into the same chat, then copy the rest.`
      : "Changes copied. Paste them into the same chat.";
  const ask = async () => (await notebook.contextChanges(options)) ?? data;
  return (
    <div class={data.count > 0 ? "notice accent row spread" : "notice row"}>
      <p role="status">
        {data.count > 0 ? plural(data.count, "change") : "No changes"} since you last copied ({when}).
        {data.left > 0 && ` Only ${fitting} fit this size.`}
      </p>
      {data.count > 0 && <Button label="Copy only the changes" onClick={() => copier.copy(ask, done)} />}
    </div>
  );
}

function Result({ preview, busy }: { preview: ContextPreview; busy: boolean }): JSX.Element {
  const [form, setForm] = useState<(typeof FORMS)[number][0]>("explained");
  const { leftOut, secrets } = preview;
  const crowdedOut = [
    leftOut.rules > 0 && plural(leftOut.rules, "rule"),
    leftOut.pinned > 0 && plural(leftOut.pinned, "pinned note"),
  ].filter(Boolean);
  return (
    <>
      {secrets.length > 0 && (
        <p class="notice warning">
          <Icon name="warning" /> This context seems to hold {secrets[0].kind}. You will be asked before it is
          copied.
        </p>
      )}
      {crowdedOut.length > 0 && (
        <p class="notice warning">
          {crowdedOut.join(" and ")} did not fit. Choose a larger size to bring them in.
        </p>
      )}
      {preview.empty ? (
        <Empty icon="copy" title="Nothing to tell a chat yet">
          <p>
            <a href="#/">Write a note</a> or <a href="#/files">bring in a file</a>. You can also copy this
            empty context: its instructions ask an agent for your first notes.
          </p>
        </Empty>
      ) : (
        <section class="stack tight" aria-busy={busy}>
          <div class="row spread">
            <div class="row">
              <h2 tabIndex={-1} data-keeps-rows="yes">
                Preview
              </h2>
              <p class="small muted" role="status">
                {busy ? "Updating…" : sizeInWords(preview.tokens)}
              </p>
            </div>
            <Segmented label="Form of the preview" options={FORMS} value={form} onChange={setForm} />
          </div>
          {form === "plain" ? <pre>{preview.text}</pre> : <Preview lines={preview.lines} />}
        </section>
      )}
      <MissingSummaries blocks={preview.missing} />
      <LeftOut preview={preview} />
    </>
  );
}
