import type { JSX } from "preact";
import type { Preview } from "../../worker/import/importer.ts";
import type { Choice } from "../../worker/import/plan/apply.ts";
import type { PreviewLine } from "../../worker/import/plan/preview.ts";
import { plural } from "../ui/format.ts";
import { Tick } from "../ui/Tick.tsx";

interface Props {
  lines: PreviewLine[];
  choices: Record<string, Choice>;
  open: Preview["open"];
  isKeptOut: boolean;
  keepOut: (isKeptOut: boolean) => void;
}

/** A note in a project reaches only that project, and a private one nobody. */
export function isAsked({ project, private: hidden, struck }: PreviewLine): boolean {
  return project === null && !hidden && !struck;
}

/** What a chat remembers is mostly personal. Each line has the tick that answers this. */
export function PersonalQuestion({ lines, choices, open, isKeptOut, keepOut }: Props): JSX.Element {
  const coming = lines.filter(({ key }) => choices[key]?.action !== "omit" && !choices[key]?.private);
  const general = coming.filter(({ key, shelf }) => (choices[key]?.shelf ?? shelf) === "rule").length;
  return (
    <section class="stack tight">
      <h2>Which of these are for every agent?</h2>
      <p class="small">
        {general > 0
          ? `Every agent gets the ${plural(general, "rule")} ticked below. The rest is`
          : "None so far. Until you tick one, all of it is"}{" "}
        personal: your chats get it, and new work projects do not.
      </p>
      {open.projects.length > 0 && (
        <Tick checked={isKeptOut} onChange={() => keepOut(!isKeptOut)}>
          <span>
            Keep personal notes out of <bdi>{open.projects.join(", ")}</bdi> too
            {open.inUse && ", also those that they get today"}
          </span>
        </Tick>
      )}
    </section>
  );
}
