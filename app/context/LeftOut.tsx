import type { JSX } from "preact";
import type { ContextPreview } from "../../worker/context/preview.ts";
import { plural } from "../ui/format.ts";
import { ChoiceList } from "./NoteChoices.tsx";

/** The notes that did not fit, and those that the person left out, each with the way to bring it in. */
export function LeftOut({ preview: { leftOut, keptBack } }: { preview: ContextPreview }): JSX.Element {
  const partOf = (shown: number, count: number): string =>
    shown < count ? ` (the first ${shown} here)` : "";
  return (
    <section class="stack tight">
      <h2 tabIndex={-1}>Left out</h2>
      <p class="small muted">
        {leftOut.count + leftOut.summarised > 0
          ? "A larger size, a focus or a pin brings more notes in whole."
          : "Nothing was left out for lack of room."}
      </p>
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
            {plural(keptBack.excluded, "note")} that you left out
            {partOf(keptBack.sample.length, keptBack.excluded)}
          </summary>
          <ChoiceList notes={keptBack.sample} excluded />
        </details>
      )}
    </section>
  );
}
