import "./connect.css";
import type { JSX } from "preact";
import {
  CLIENT_IDS,
  CLIENT_STEPS,
  type ClientId,
  INSTRUCTION_BLOCK,
} from "../../worker/agents/connecting.ts";
import { hrefOf, route, setParams } from "../shell/router.ts";
import { Choice } from "../ui/Choice.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Copyable } from "./Copyable.tsx";
import { PairingStep } from "./PairingStep.tsx";

const INSTALL = "npm pack && npm install -g ./carryover-*.tgz";

const AGENTS: [string, string][] = [
  ["", "Every coding agent on this computer"],
  ...CLIENT_IDS.map((id): [string, string] => [id, CLIENT_STEPS[id].title]),
  ["other", "Another agent that runs commands"],
  ["chat", "A chat in a browser or on a phone"],
];

export default function ConnectScreen(): JSX.Element {
  const agent = route.value.params.get("agent") ?? "";
  const client = CLIENT_IDS.find((id) => id === agent);
  return (
    <Screen
      title="Connect your agents"
      lead="Once connected, each new chat starts with your memory, and saves what it learns."
    >
      <Choice label="Steps for" options={AGENTS} value={agent} onChange={(agent) => setParams({ agent })} />
      {agent === "chat" ? <ChatSteps /> : <ComputerSteps client={client} isOther={agent === "other"} />}
    </Screen>
  );
}

function ComputerSteps({ client, isOther }: { client?: ClientId; isOther: boolean }): JSX.Element {
  const clients = client ? [client] : CLIENT_IDS;
  return (
    <>
      <ol class="steps">
        <li>
          On the computer where the agent runs, install the command. In a terminal, in a clone of Carryover's
          repository:
          <Copyable text={INSTALL} />
        </li>
        {isOther ? (
          <li>
            Put these lines into the agent's instructions, such as AGENTS.md. If it speaks MCP, give it the
            server <code>carryover mcp</code> instead.
            <Copyable text={INSTRUCTION_BLOCK} label="the instructions" />
          </li>
        ) : (
          <>
            <li>
              Connect. This adds Carryover to the agent's settings, keeps all else in them, and offers to
              start it at login.
              <Copyable text={client ? `carryover connect ${client}` : "carryover connect"} />
            </li>
            <li>
              {client ? "Then, in the agent:" : "Then, in each agent that you use:"}
              {clients.map((id) => (
                <p key={id}>
                  <strong>{CLIENT_STEPS[id].title}:</strong> {CLIENT_STEPS[id].next}
                </p>
              ))}
            </li>
          </>
        )}
        <li>
          <PairingStep />
        </li>
      </ol>
      <p class="muted small">
        An agent gets the notes of the repository that it works in, and your general rules. It is never given
        private notes and cannot erase. You can undo all that it does. For a chat in a browser, see{" "}
        <a href={hrefOf("/connect", { agent: "chat" })}>the steps for chats</a>.
      </p>
    </>
  );
}

function ChatSteps(): JSX.Element {
  return (
    <ol class="steps">
      <li>
        Under <a href="#/">Notes</a>, press <strong>Copy for a chat</strong>, and paste that at the start of
        your chat.
      </li>
      <li>When you are done, ask the chat what to remember, and copy its answer.</li>
      <li>
        Paste the answer anywhere here, check <a href="#/reply">what would change</a>, and accept.
      </li>
    </ol>
  );
}
