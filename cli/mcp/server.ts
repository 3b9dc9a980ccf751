import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { sep } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type CallToolResult, Server, type ServerContext } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { version } from "../../package.json";
import type { Caller } from "../../worker/agents/caller.ts";
import { CLIENT_IDS } from "../../worker/agents/connecting.ts";
import { workingFolder } from "../caller.ts";
import { checkoutAt } from "../checkout.ts";
import { callersIn } from "../clients/window.ts";
import { tellChatStarts } from "../host/ask.ts";
import { Candidate } from "../host/candidate.ts";
import type { Invocation } from "../invocation.ts";
import { printable, say } from "../terminal.ts";
import { withinLimit } from "./input.ts";
import { clientFolders, clientName, isFolder } from "./scope.ts";
import { argumentsFor, INSTRUCTIONS, listTools, type ToolName } from "./tools.ts";

/** In milliseconds. */
const BEGIN_WITHIN = 2000;

/** Resolves at the end of stdin, once all that was asked has been answered. */
export async function serveMcp(invocation: Invocation, folder?: string): Promise<void> {
  const session = new Session(invocation, folder);
  // The transport would drop the calls under way as soon as its input ends.
  const input = withinLimit((answer) => process.stdout.write(answer));
  process.stdin.on("data", (part) => input.write(part));
  const handle = serveStdio(() => session.server(), {
    transport: new StdioServerTransport(input, process.stdout),
    onerror: (error) => say(`carryover: ${error.message}`),
  });
  await Promise.race([once(process.stdin, "end"), once(process, "SIGTERM")]);
  process.stdin.destroy();
  await session.finish();
  await handle.close();
}

class Session {
  private readonly tools = { scoped: listTools(false), unscoped: listTools(true) };
  /** A client tells its servers no id of the chat, and mostly starts one for each. */
  private readonly chat = randomBytes(3).toString("hex");
  private queue: Promise<unknown> = Promise.resolve();
  private folders?: Promise<string[]>;
  private beginning?: NodeJS.Timeout;
  private begun?: Promise<void>;
  private readonly candidate: Candidate;

  constructor(
    private readonly invocation: Invocation,
    private readonly folder?: string,
  ) {
    this.candidate = new Candidate(invocation, `the MCP server of ${invocation.agent ?? "an agent"}`);
  }

  server(): Server {
    const options = { capabilities: { tools: {} }, instructions: INSTRUCTIONS };
    const server = new Server({ name: "carryover", version }, options);
    // It stands for host once the tools are listed or used, or soon if the client does neither.
    const begin = (): void => {
      this.begun ??= this.candidate.look().then(() => tellChatStarts(this.invocation.home));
    };
    this.beginning ??= setTimeout(begin, BEGIN_WITHIN).unref();
    server.setNotificationHandler("notifications/roots/list_changed", () => {
      this.folders = undefined;
    });
    server.setRequestHandler("tools/list", (_, context) =>
      this.inTurn(async () => {
        const callers = await this.callers(server, context);
        setImmediate(begin);
        const hasProject = callers.length === 1 && isScoped(callers[0]);
        return { tools: hasProject ? this.tools.scoped : this.tools.unscoped };
      }),
    );
    server.setRequestHandler("tools/call", ({ params }, context) =>
      this.inTurn(async (): Promise<CallToolResult> => {
        begin();
        try {
          const callers = await this.callers(server, context);
          const text = await this.call(params.name, params.arguments ?? {}, callers);
          return { content: [{ type: "text", text: printable(text) }] };
        } catch (error) {
          return { content: [{ type: "text", text: printable((error as Error).message) }], isError: true };
        }
      }),
    );
    return server;
  }

  async finish(): Promise<void> {
    clearTimeout(this.beginning);
    for (let last: unknown; last !== this.queue; await nextTurn()) {
      last = this.queue;
      await last;
    }
    if (!this.begun) return;
    await this.begun;
    await (await this.invocation.notebook()).syncBeforeClosing();
    await this.candidate.withdraw();
  }

  private async call(name: string, given: Record<string, unknown>, callers: Caller[]): Promise<string> {
    const tool = this.tools.unscoped.find((each) => each.name === name);
    if (!tool)
      throw new Error(
        `There is no tool "${name}". Use: ${this.tools.scoped.map((each) => each.name).join(", ")}.`,
      );
    const { folder, ...input } = argumentsFor(tool, given);
    const scoped = folder === undefined ? callers : [inFolder(callers, folder, this.invocation.home)];
    if (scoped.length > 1 && name !== "wake" && name !== "recall")
      throw new Error(`This window has several repositories. Say which one as "folder": ${rootsOf(scoped)}.`);
    const notebook = await this.invocation.notebook();
    await notebook.catchUp();
    const texts: string[] = [];
    for (const caller of scoped) {
      // An agent's own tools take absolute paths, which hold in one checkout alone.
      const root = `${caller.checkout?.root}${sep}`;
      if (Array.isArray(input.about))
        input.about = input.about.map((path) =>
          String(path).startsWith(root) ? path.slice(root.length) : path,
        );
      const { text } = await notebook[`${name as ToolName}Tool`](input as never, caller);
      texts.push(scoped.length > 1 ? `In ${caller.checkout?.root}:\n${text}` : text);
    }
    return texts.join("\n\n");
  }

  private async callers(server: Server, context: ServerContext): Promise<Caller[]> {
    this.folders ??= this.invocation.project === undefined ? clientFolders(server, this.folder) : undefined;
    const { project, home, agent = clientName(server, context) } = this.invocation;
    const named = (await this.folders) ?? [];
    const callers = callersIn(
      { agent, project, home, includePrivate: false },
      named.length > 0 ? named : [workingFolder()],
    );
    // A client that we do not know is taken for a chat, unless it has a folder open.
    const isKnown = CLIENT_IDS.some((id) => id === agent);
    return callers.map((caller) => ({
      ...caller,
      chat: this.chat,
      coding: isKnown ? caller.coding : named.length > 0,
    }));
  }

  /** A search that is sent after a note finds it. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }
}

function isScoped({ project, checkout }: Caller): boolean {
  return project !== undefined || checkout !== undefined;
}

function inFolder(callers: Caller[], folder: unknown, home: string): Caller {
  if (!isFolder(folder))
    throw new Error('"folder" is not the absolute path of a folder. Correct it, or leave it out.');
  const checkout = checkoutAt(folder, undefined, home);
  if (!isScoped(callers[0])) return { ...callers[0], checkout };
  const caller = callers.find((each) => checkout && checkout.traits[0] === each.checkout?.traits[0]);
  if (caller) return { ...caller, checkout };
  const step = callers.length > 1 ? `Give one of: ${rootsOf(callers)}` : 'Leave out "folder"';
  throw new Error(`This chat already has its project, and cannot reach another. ${step}.`);
}

function rootsOf(callers: Caller[]): string {
  return callers.map(({ checkout }) => checkout?.root).join(", ");
}
