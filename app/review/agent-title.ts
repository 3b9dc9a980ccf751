import { CLIENT_STEPS, type ClientId } from "../../worker/agents/connecting.ts";

/** "Claude Code" for claude-code. Any other agent keeps the name that it gave. */
export function agentTitle(agent: string): string {
  if (agent === "script") return "A script";
  if (agent === "command line") return "The command line";
  return Object.hasOwn(CLIENT_STEPS, agent) ? CLIENT_STEPS[agent as ClientId].title : agent;
}
