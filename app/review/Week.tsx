import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { route, setParams } from "../shell/router.ts";
import type { ProjectChoice } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { Select } from "../ui/Choice.tsx";
import { plural } from "../ui/format.ts";
import { Segmented } from "../ui/Segmented.tsx";
import { agentTitle } from "./agent-title.ts";
import { answerChats, ChatGroup } from "./ChatGroup.tsx";
import { GivenRow } from "./GivenRow.tsx";
import { KeyButton } from "./KeyButton.tsx";

const PAGE = 20;
/** In milliseconds. Reading leaves no line in the log, so nothing else tells of it. */
const ASK_EVERY = 2000;
const SHOWS = [
  ["", "New"],
  ["all", "All changes"],
  ["given", "Given to them"],
] as const;

/** What agents did, a group for each chat, or what they were given. */
export function Week({ project }: { project: ProjectChoice }): JSX.Element {
  const [show, agent] = ["show", "agent"].map((name) => route.value.params.get(name) ?? undefined);
  const [limit, setLimit] = useState(PAGE);
  const [whole, setWhole] = useState<string[]>([]);
  const filter = { project, agent, limit };
  const { data, retry, standIn } = useQuery(
    async () =>
      show === "given"
        ? notebook.given(filter)
        : notebook.activity({ ...filter, all: show === "all", whole }),
    [show, agent, limit, whole],
  );
  useEffect(() => {
    const timer = show === "given" ? setInterval(() => document.hidden || retry(), ASK_EVERY) : undefined;
    return () => clearInterval(timer);
  });
  const chats = data && "chats" in data ? data.chats : [];
  const unseen = chats.filter(({ isSeen }) => !isSeen);
  const agents = [...new Set([...(data?.agents ?? []), ...(agent ? [agent] : [])])].sort();
  return (
    <section class="stack" aria-labelledby="review-week">
      <div class="row spread">
        <h2 id="review-week" tabIndex={-1}>
          Your agents' week
        </h2>
        {(agent || agents.length > 1) && (
          <Select
            class="review-select"
            label="Agent"
            options={[["", "All agents"], ...agents.map((name) => [name, agentTitle(name)] as const)]}
            value={agent ?? ""}
            onChange={(agent) => setParams({ agent })}
          />
        )}
      </div>
      <Segmented label="Show" options={SHOWS} value={show ?? ""} onChange={(show) => setParams({ show })} />
      {standIn}
      {data?.total === 0 && agents.length === 0 && (
        <p class="muted">
          Nothing here yet. <a href="#/connect">Connect your agents</a>
        </p>
      )}
      {data?.total === 0 && agents.length > 0 && (
        <p class="muted">
          {show ? "Nothing of that kind yet." : "Nothing new. You have seen all that they did lately."}
        </p>
      )}
      {chats.map((chat) => (
        <ChatGroup
          key={chat.id.replace(/\d+$/, "")}
          chat={chat}
          onWhole={() => setWhole([...whole, chat.id])}
        />
      ))}
      {data && "rows" in data && (
        <>
          {data.isAway && (
            <p class="notice">
              To see your agents' latest work, run <code>carryover</code> in a terminal.
            </p>
          )}
          <div class="list">
            {data.rows.map((row) => (
              <GivenRow key={`${row.written} ${row.agent} ${row.kind}`} row={row} />
            ))}
          </div>
        </>
      )}
      <div class="row review-links">
        {unseen.length > 1 && (
          <KeyButton press="A" run={() => answerChats(unseen, "keep")}>
            Keep these {unseen.length} chats
          </KeyButton>
        )}
        {data && data.total > limit && (
          <Button class="quiet" onClick={() => setLimit(limit + 2 * PAGE)}>
            Show earlier ({plural(data.total - limit, "more", "more")})
          </Button>
        )}
      </div>
    </section>
  );
}
