import "./journal.css";
import type { JSX } from "preact";
import type { JournalFilter } from "../../worker/api/journal.ts";
import { useRead } from "../notebook/useRead.ts";
import { route, setParams } from "../shell/router.ts";
import { asOf, project, textOf } from "../shell/scope.ts";
import { lazy } from "../ui/lazy.tsx";
import { SHELF_WORDS } from "../ui/plain-words.ts";
import { Screen } from "../ui/Screen.tsx";
import { Segmented } from "../ui/Segmented.tsx";
import { Composer } from "./Composer.tsx";

const Welcome = lazy(async () => (await import("./Welcome.tsx")).Welcome);
const NoteList = lazy(async () => (await import("./NoteList.tsx")).NoteList);
const RoundTrip = lazy(async () => (await import("./RoundTrip.tsx")).RoundTrip);

const FILTERS: [JournalFilter, string][] = [
  ["all", "All"],
  ...Object.entries(SHELF_WORDS).map(([shelf, { many }]) => [shelf, many] as [JournalFilter, string]),
  ["struck", "Outdated"],
];

const PURPOSE = "Carryover is one memory that you own, and carry from one AI chat or agent to the next.";

export default function JournalScreen(): JSX.Element {
  // Retracted notes count in no project, but are still listed.
  const all = useRead("journal", { filter: "all", from: 0, to: 0 });
  const isNew = all.data?.total === 0;
  const hasNotes = !isNew && Boolean(all.data ?? all.error);
  const [filter] = FILTERS.find(([name]) => name === route.value.params.get("show")) ?? FILTERS[0];
  return (
    <Screen title="Notes" lead={isNew && PURPOSE} actions={hasNotes && <RoundTrip />}>
      {!asOf.value && <Composer />}
      {isNew && <Welcome />}
      {hasNotes && (
        <div class="journal stack tight">
          <Segmented
            label="Show"
            options={FILTERS}
            value={filter}
            onChange={(show) => setParams({ show: show === "all" ? null : show }, { push: true })}
          />
          <NoteList key={`${filter} ${textOf(project.value)} ${asOf.value}`} filter={filter} />
        </div>
      )}
    </Screen>
  );
}
