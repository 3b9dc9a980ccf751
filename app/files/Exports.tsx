import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ExportFormat } from "../../worker/export/notes-export.ts";
import { isSample, logVersion, notebook } from "../notebook/bridge.ts";
import { useJob } from "../notebook/useJob.ts";
import { hrefOf } from "../shell/router.ts";
import { project } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { Failure } from "../ui/Failure.tsx";
import { plural, today } from "../ui/format.ts";
import { Progress } from "../ui/Progress.tsx";
import { Tick } from "../ui/Tick.tsx";
import { toast } from "../ui/toast.ts";

type Format = ExportFormat | "log";

const FORMATS: Record<Format, { name: string; ending: string; type: string; holds: string }> = {
  log: {
    name: "Full backup",
    ending: "txt",
    type: "text/plain",
    holds:
      "Everything in all projects, as plain text: outdated and private notes too. The one to keep as a backup.",
  },
  markdown: {
    name: "Markdown",
    ending: "md",
    type: "text/markdown",
    holds: "Current notes, for reading. No history, summaries or settings.",
  },
  json: {
    name: "JSON",
    ending: "json",
    type: "application/json",
    holds: "Current and outdated notes, for programs. No summaries or settings.",
  },
  csv: {
    name: "CSV",
    ending: "csv",
    type: "text/csv",
    holds: "Current notes, for spreadsheets. No history, summaries or settings.",
  },
  optmem: {
    name: "OptMem store",
    ending: "zip",
    type: "application/zip",
    holds: "The day and text of current notes, with every summary. No private notes, ids or other details.",
  },
};

export function Exports(): JSX.Element {
  const job = useJob();
  /** A share sheet opens only right after a click, and making the file may take longer than that. */
  const ready = useRef<{ of: string; file: File; remark: string }>(undefined);
  const chosen = project.value;
  const [includePrivate, setIncludePrivate] = useState(false);

  async function make(format: Format, name: string): Promise<{ file: File; remark: string }> {
    const { ending, type } = FORMATS[format];
    const { blob, leftOut } =
      format === "log"
        ? { blob: await notebook.exportLog(), leftOut: 0 }
        : await notebook.exportNotes(format, { project: chosen, includePrivate, job: name });
    const part = format === "log" ? "log" : (chosen?.replace(/[^\p{L}\p{N}]+/gu, "-") ?? "notes");
    const remark = leftOut > 0 ? ` It leaves out ${plural(leftOut, "private note")}.` : "";
    return { file: new File([blob], `carryover-${part}-${today()}.${ending}`, { type }), remark };
  }

  const leave = (format: Format, way: "download" | "share"): Promise<unknown> =>
    job.run(async (name) => {
      const version = logVersion.peek();
      const of = JSON.stringify([format, chosen === undefined, chosen, includePrivate, version]);
      const waited = ready.current?.of === of ? ready.current : undefined;
      ready.current = undefined;
      const { file, remark } = waited ?? (await make(format, name));
      const isInTime = navigator.userActivation?.isActive;
      let said = "Exported as";
      if (way === "download") download(file, file.name);
      else {
        try {
          await navigator.share({ files: [file] });
        } catch (error) {
          if ((error as Error).name === "AbortError") return;
          if (!waited && !isInTime) {
            ready.current = { of, file, remark };
            return toast("The file is ready. Choose Share once more.");
          }
          // Chromium says that it can share any file, and then refuses most kinds.
          download(file, file.name);
          said = "This browser does not share such files. Downloaded instead as";
        }
      }
      if (format === "log" && !isSample && version === logVersion.peek()) await notebook.recordBackup();
      toast(`${said} ${file.name}.${remark}`);
    });

  const scope =
    chosen === undefined
      ? "all projects"
      : chosen === null
        ? "the notes without a project"
        : `the project ${chosen}`;
  return (
    <section class="stack tight">
      <h2>Export</h2>
      <p class="muted small">
        Markdown, JSON, CSV and OptMem cover <bdi>{scope}</bdi>. There are also{" "}
        <a href={hrefOf("/sync")}>encrypted backups</a>.
      </p>
      <Tick checked={includePrivate} onChange={() => setIncludePrivate(!includePrivate)}>
        Include private notes in Markdown, JSON and CSV
      </Tick>
      <ul class="list">
        {Object.entries(FORMATS).map(([format, { name, ending, type, holds }]) => (
          <li key={format} class="row">
            <div class="export grow">
              <strong>{name}</strong>
              <p class="muted small">{holds}</p>
            </div>
            {navigator.canShare?.({ files: [new File([], `notes.${ending}`, { type })] }) && (
              <Button
                label="Share…"
                aria-label={`Share ${name}`}
                onClick={() => job.busy || leave(format as Format, "share")}
              />
            )}
            <Button
              icon="download"
              label="Download"
              aria-label={`Download ${name}`}
              onClick={() => job.busy || leave(format as Format, "download")}
            />
          </li>
        ))}
      </ul>
      <Progress job={{ ...job, cancel: job.progress && job.cancel }} label="Exporting" />
      <Failure error={job.error} />
    </section>
  );
}
