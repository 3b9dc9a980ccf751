import type { JSX } from "preact";
import type { ContextPreview } from "../../worker/context/preview.ts";
import { plural } from "../ui/format.ts";
import { ChoiceList } from "./NoteChoices.tsx";

/** What did not fit, and what is kept from agents on purpose. */
export function LeftOut({
  preview: { leftOut, keptBack, empty },
}: {
  preview: ContextPreview;
}): JSX.Element | null {
  const held = [
    keptBack.private > 0 && plural(keptBack.private, "private note"),
    keptBack.lessons > 0 && plural(keptBack.lessons, "unconfirmed rule"),
    keptBack.withheld > 0 && `${plural(keptBack.withheld, "note")} from a newer release`,
  ].filter(Boolean);
  if (empty && held.length + keptBack.excluded + leftOut.count === 0) return null;
  const partOf = (shown: number, count: number): string =>
    shown < count ? ` (the first ${shown} here)` : "";
  return (
    <section class="stack tight">
      <h2 tabIndex={-1}>Left out</h2>
      {leftOut.count + leftOut.summarised === 0 && (
        <p class="small muted">Nothing was left out for lack of room.</p>
      )}
      {leftOut.summarised > 0 && (
        <p class="small muted">
          Summaries stand for {plural(leftOut.summarised, "note")}. A larger budget or a focus brings in more
          of them.
        </p>
      )}
      {held.length > 0 && <p class="small muted">Never handed to an agent: {held.join(", ")}.</p>}
      {leftOut.count > 0 && (
        <details>
          <summary>
            {plural(leftOut.count, "note")} did not fit{partOf(leftOut.sample.length, leftOut.count)}
          </summary>
          <ChoiceList notes={leftOut.sample} />
        </details>
      )}
      {keptBack.excluded > 0 && (
        <details>
          <summary>
            {plural(keptBack.excluded, "note")} excluded by you
            {partOf(keptBack.sample.length, keptBack.excluded)}
          </summary>
          <ChoiceList notes={keptBack.sample} excluded />
        </details>
      )}
    </section>
  );
}
