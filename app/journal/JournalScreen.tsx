import "./journal.css";
import type { JSX } from "preact";
import type { JournalFilter } from "../../worker/api/journal.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf, route, setParams } from "../shell/router.ts";
import { asOf, project, textOf } from "../shell/scope.ts";
import { Icon } from "../ui/Icon.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Segmented } from "../ui/Segmented.tsx";
import { Composer } from "./Composer.tsx";
import { NoteList } from "./NoteList.tsx";

const Welcome = lazy(async () => (await import("./Welcome.tsx")).Welcome);

const FILTERS: [JournalFilter, string][] = [
  ["all", "All"],
  ["journal", "Journal"],
  ["rule", "Rules"],
  ["fact", "Facts"],
  ["state", "State"],
  ["struck", "Struck"],
];

const PURPOSE =
  "Carryover is one memory that you own: keep here what your AI agents should know, and paste it into any chat.";

export default function JournalScreen(): JSX.Element {
  const { data } = useQuery(() => notebook.projects(), []);
  const isNew = data?.withoutProject === 0 && data.projects.every(({ notes }) => notes === 0);
  const [filter] = FILTERS.find(([name]) => name === route.value.params.get("show")) ?? FILTERS[0];
  const toContext = (
    <a class="button" href={hrefOf("/context")}>
      <Icon name="copy" />
      Get a context
    </a>
  );
  return (
    <Screen title="Notes" lead={isNew && PURPOSE} actions={!isNew && toContext}>
      {!asOf.value && <Composer />}
      {isNew ? (
        <Welcome />
      ) : (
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
