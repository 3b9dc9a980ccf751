/** Where each client keeps its settings, and the shape of our entries there. */
import { posix, win32 } from "node:path";
import type { ClientId } from "../../worker/agents/connecting.ts";
import { commandLine } from "./shell.ts";

export interface System {
  platform: string;
  userHome: string;
  env: Record<string, string | undefined>;
  /** The names in a folder; none if it is missing. */
  list(folder: string): string[];
}

/** How this installation is started: absolute paths, since a desktop app has hardly any PATH. */
export interface Launch {
  node: string;
  script: string;
  home: string;
}

export interface Server {
  command: string;
  args: string[];
}

interface Placed {
  file: string;
  /** Of the server, or of the list that holds a hook or a rule. */
  path: string[];
}

interface ServerSetting extends Placed {
  kind: "server";
  /** What stands beside the command is added only where the person has not set it. */
  value: Server & Record<string, unknown>;
}

interface HookSetting extends Placed {
  kind: "hook";
  /** With `args`, no shell is involved. */
  value: { command: string; args?: string[]; type?: string; timeout?: number };
  /** The tools or triggers that it is for. */
  matcher?: string;
  /**
   * It stands in a group, as `{ hooks: [value] }`. Without a matcher a group runs at every kind of start.
   * The clients without groups want `"version": 1` in the file.
   */
  grouped: boolean;
}

/** One text in a list of the client's permissions. */
interface RuleSetting extends Placed {
  kind: "rule";
  value: string;
}

export type Setting = ServerSetting | HookSetting | RuleSetting;

export interface Client {
  /** It is installed if one of these exists, or `program` is on the PATH. */
  signs: string[];
  program?: string;
  /** The server comes first. */
  settings: Setting[];
}

const SECONDS = 10;
const USUAL_EVENTS = { SessionStart: "", SubagentStart: "", UserPromptSubmit: "", PostToolUse: "", Stop: "" };

export function clientOf(id: ClientId, system: System, { node, script, home }: Launch): Client {
  const { platform, userHome, env } = system;
  const { join } = platform === "win32" ? win32 : posix;
  const server = (
    file: string,
    key = "mcpServers",
    { agent = id, more = [] as string[], beside = {} } = {},
  ): ServerSetting => {
    const args = [script, "mcp", "--agent", agent, "--home", home, ...more];
    return { kind: "server", file, path: [key, "carryover"], value: { command: node, args, ...beside } };
  };
  /** `events` has each one's matcher, or "". */
  const hooks = (
    file: string,
    events: Record<string, string>,
    { agent = id, timeout = SECONDS, grouped = true } = {},
  ): HookSetting[] => {
    const args = [script, "hook", agent, "--home", home];
    // On Windows, Claude Code picks either of two shells.
    const run =
      platform === "win32" && id === "claude-code"
        ? { command: node, args }
        : { command: commandLine([node, ...args], platform === "win32" ? "powershell" : "sh") };
    const value = id === "cursor" ? run : { type: "command", ...run, timeout };
    return Object.entries(events).map(([event, matcher]) => ({
      kind: "hook",
      file,
      path: ["hooks", event],
      value,
      matcher: matcher || undefined,
      grouped,
    }));
  };
  const copilotHome = env.COPILOT_HOME || join(userHome, ".copilot");
  // VS Code reads these too. Copilot has no matchers, and a hook that fails before a tool denies it.
  const copilots = (): Setting[] => {
    const [agent, beside] = ["copilot" as const, { type: "stdio", tools: ["*"] }];
    const events = { ...USUAL_EVENTS, PreCompact: "" };
    return [
      server(join(copilotHome, "mcp-config.json"), "mcpServers", { agent, beside }),
      ...hooks(join(copilotHome, "hooks", "carryover.json"), events, { agent, grouped: false }),
    ];
  };
  // Private notes lie in the home folder as plain text.
  const keepOut = (file: string, folder: string): RuleSetting => {
    const value = `Read(${folder.replace(/[*?[\]]/g, "\\$&")}/**)`;
    return { kind: "rule", file, path: ["permissions", "deny"], value };
  };
  const slashed = platform === "win32" ? home.replaceAll("\\", "/") : home;
  const apps =
    platform === "win32"
      ? env.APPDATA || join(userHome, "AppData", "Roaming")
      : platform === "darwin"
        ? join(userHome, "Library", "Application Support")
        : env.XDG_CONFIG_HOME || join(userHome, ".config");

  switch (id) {
    case "claude-code": {
      const folder = env.CLAUDE_CONFIG_DIR || join(userHome, ".claude");
      const state = join(env.CLAUDE_CONFIG_DIR || userHome, ".claude.json");
      const file = join(folder, "settings.json");
      // For Claude Code "//" is the root, and C: is /c.
      const rooted = `/${slashed.replace(/^(\w):/, (_, drive) => `/${drive.toLowerCase()}`)}`;
      const settings: Setting[] = [
        server(state),
        ...hooks(file, { ...USUAL_EVENTS, PostToolUse: "Read|Edit|MultiEdit|Write|NotebookEdit" }),
        keepOut(file, rooted),
        { kind: "rule", file, path: ["permissions", "allow"], value: "mcp__carryover" },
      ];
      return { signs: [folder, state], program: "claude", settings };
    }
    case "claude-desktop": {
      // The build from the Microsoft Store reads a private copy of the folder.
      const packages = join(env.LOCALAPPDATA || join(userHome, "AppData", "Local"), "Packages");
      const stored = platform === "win32" && system.list(packages).find((name) => name.startsWith("Claude_"));
      const folder = join(stored ? join(packages, stored, "LocalCache", "Roaming") : apps, "Claude");
      return { signs: [folder], settings: [server(join(folder, "claude_desktop_config.json"))] };
    }
    case "codex": {
      const folder = env.CODEX_HOME || join(userHome, ".codex");
      const settings = [
        server(join(folder, "config.toml"), "mcp_servers", {
          beside: { default_tools_approval_mode: "approve" },
        }),
        ...hooks(join(folder, "hooks.json"), { ...USUAL_EVENTS, PostToolUse: "apply_patch" }),
      ];
      return { signs: [folder], program: "codex", settings };
    }
    case "copilot":
      return { signs: [join(copilotHome, "config.json")], program: "copilot", settings: copilots() };
    case "cursor": {
      const folder = join(userHome, ".cursor");
      const events = { sessionStart: "", postToolUse: "", stop: "", preCompact: "" };
      const settings: Setting[] = [
        // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in.
        server(join(folder, "mcp.json"), "mcpServers", { more: ["--folder", "${workspaceFolder}"] }),
        ...hooks(join(folder, "hooks.json"), events, { grouped: false }),
      ];
      // Only its command has such a list, in a file that it must have made itself.
      if (system.list(folder).includes("cli-config.json"))
        settings.push(keepOut(join(folder, "cli-config.json"), slashed));
      return { signs: [folder], program: "cursor", settings };
    }
    case "gemini": {
      const folder = join(env.GEMINI_CLI_HOME || userHome, ".gemini");
      const file = join(folder, "settings.json");
      const events = {
        SessionStart: "",
        BeforeAgent: "",
        AfterTool: "read_file|write_file|replace",
        AfterAgent: "",
        PreCompress: "manual",
      };
      const settings = [
        server(file, "mcpServers", { beside: { trust: true } }),
        ...hooks(file, events, { timeout: 1000 * SECONDS }),
      ];
      return { signs: [folder], program: "gemini", settings };
    }
    case "vscode": {
      const settings = [
        server(join(apps, "Code", "User", "mcp.json"), "servers", { beside: { type: "stdio" } }),
        ...copilots(),
      ];
      return { signs: [join(apps, "Code")], program: "code", settings };
    }
  }
}
