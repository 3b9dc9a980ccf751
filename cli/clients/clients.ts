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

export interface ServerSetting {
  kind: "server";
  file: string;
  path: string[];
  value: Server & { type?: string };
}

export interface HookSetting {
  kind: "hook";
  file: string;
  /** Of the list. */
  path: string[];
  value: { command: string; type?: string; timeout?: number };
  /** It stands in a group, as `{ hooks: [value] }`. Without a matcher a group runs at every kind of start. */
  grouped: boolean;
  /** The client wants `"version": 1` in the file. */
  versioned?: boolean;
}

/** One text in a list of the client's permissions. */
export interface RuleSetting {
  kind: "rule";
  file: string;
  path: string[];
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

export function clientOf(id: ClientId, system: System, { node, script, home }: Launch): Client {
  const { platform, userHome, env } = system;
  const { join } = platform === "win32" ? win32 : posix;
  const server = (file: string, key = "mcpServers", ...more: string[]): ServerSetting => {
    const value = { command: node, args: [script, "mcp", "--agent", id, "--home", home, ...more] };
    return { kind: "server", file, path: [key, "carryover"], value };
  };
  const hook = (file: string, timeout = SECONDS): HookSetting => {
    // On Windows, Claude Code runs its hooks in Git's bash.
    const shell = platform !== "win32" ? "sh" : id === "claude-code" ? "git-bash" : "powershell";
    const command = commandLine([node, script, "hook", id, "--home", home], shell);
    const value = { type: "command", command, timeout };
    return { kind: "hook", file, path: ["hooks", "SessionStart"], value, grouped: true };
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
      const settings = [server(state), hook(file), keepOut(file, rooted)];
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
      const settings = [server(join(folder, "config.toml"), "mcp_servers"), hook(join(folder, "hooks.json"))];
      return { signs: [folder], program: "codex", settings };
    }
    case "cursor": {
      const folder = join(userHome, ".cursor");
      const { file, value } = hook(join(folder, "hooks.json"));
      const start = { file, path: ["hooks", "sessionStart"], value: { command: value.command } };
      const settings: Setting[] = [
        // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in.
        server(join(folder, "mcp.json"), "mcpServers", "--folder", "${workspaceFolder}"),
        { kind: "hook", ...start, grouped: false, versioned: true },
      ];
      // Only its command has such a list, in a file that it must have made itself.
      if (system.list(folder).includes("cli-config.json"))
        settings.push(keepOut(join(folder, "cli-config.json"), slashed));
      return { signs: [folder], program: "cursor", settings };
    }
    case "gemini": {
      const folder = join(env.GEMINI_CLI_HOME || userHome, ".gemini");
      const file = join(folder, "settings.json");
      return { signs: [folder], program: "gemini", settings: [server(file), hook(file, 1000 * SECONDS)] };
    }
    case "vscode": {
      const plain = server(join(apps, "Code", "User", "mcp.json"), "servers");
      const hooks = join(env.COPILOT_HOME || join(userHome, ".copilot"), "hooks", "carryover.json");
      const settings = [
        { ...plain, value: { type: "stdio", ...plain.value } },
        { ...hook(hooks), grouped: false },
      ];
      return { signs: [join(apps, "Code")], program: "code", settings };
    }
  }
}
