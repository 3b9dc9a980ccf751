/** How each system is told to start the host at login: a file that names the command, and what makes it count. */
import { posix, win32 } from "node:path";
import type { System } from "../clients/clients.ts";

const LABEL = "app.carryover.host";
const RUN_KEY = "HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Run";

export interface LoginForm {
  file: string;
  /** The file's text before the command's words, between them, and after them. */
  around: [string, string, string];
  /** What stands for a character in a word, in the order of replacing. */
  escapes: Record<string, string>;
  /** Commands, each as its words. Those of `stop` may fail. */
  start: string[][];
  stop: string[][];
  /** `start` runs the host too. Elsewhere only the next login does, since nothing of ours detaches. */
  startsNow?: boolean;
}

/** The first that works is used. */
export function loginForms({ platform, userHome, env }: System, uid = process.getuid?.()): LoginForm[] {
  if (platform === "darwin") return [launchAgent(userHome, `gui/${uid}`)];
  if (platform === "win32") return [runEntry(env.LOCALAPPDATA || win32.join(userHome, "AppData", "Local"))];
  const config = env.XDG_CONFIG_HOME || posix.join(userHome, ".config");
  return [userUnit(config), autostartEntry(config)];
}

export function textOf({ around: [before, between, after], escapes }: LoginForm, words: string[]): string {
  const escaped = (word: string): string =>
    Object.entries(escapes).reduce((text, [plain, spelled]) => text.split(plain).join(spelled), word);
  return before + words.map(escaped).join(between) + after;
}

/** The command in a file, whatever was added on other lines. */
export function wordsIn({ around: [before, between, after], escapes }: LoginForm, text: string): string[] {
  const [opening, closing] = [before.slice(before.lastIndexOf("\n") + 1), after.split("\n")[0]];
  const line = text.split("\n").find((each) => each.startsWith(opening) && each.endsWith(closing));
  const unescaped = (word: string): string =>
    Object.entries(escapes).reduceRight((rest, [plain, spelled]) => rest.split(spelled).join(plain), word);
  return line?.slice(opening.length, -closing.length).split(between).map(unescaped) ?? [];
}

function userUnit(config: string): LoginForm {
  const systemctl = (...words: string[]): string[] => ["systemctl", "--user", ...words, "carryover.service"];
  return {
    file: posix.join(config, "systemd/user/carryover.service"),
    around: [
      '[Unit]\nDescription=Carryover\n\n[Service]\nExecStart="',
      '" "',
      '"\nRestart=on-failure\nRestartSec=10\n\n[Install]\nWantedBy=default.target\n',
    ],
    escapes: { "\\": "\\\\", '"': '\\"', "%": "%%", $: "$$" },
    // Enabling reloads the unit.
    start: [systemctl("enable"), systemctl("restart")],
    stop: [systemctl("disable", "--now")],
    startsNow: true,
  };
}

function autostartEntry(config: string): LoginForm {
  return {
    file: posix.join(config, "autostart/carryover.desktop"),
    around: ['[Desktop Entry]\nType=Application\nName=Carryover\nExec="', '" "', '"\nTerminal=false\n'],
    // Once as an argument, and once more as a value.
    escapes: { "\\": "\\\\\\\\", '"': '\\\\"', "`": "\\\\`", $: "\\\\$", "%": "%%" },
    start: [],
    stop: [],
  };
}

function launchAgent(userHome: string, domain: string): LoginForm {
  const file = posix.join(userHome, `Library/LaunchAgents/${LABEL}.plist`);
  const head = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>Label</key><string>${LABEL}</string>
<key>RunAtLoad</key><true/>
<key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
<key>ProgramArguments</key>
<array><string>`;
  return {
    file,
    around: [head, "</string><string>", "</string></array>\n</dict></plist>\n"],
    escapes: { "&": "&amp;", "<": "&lt;", ">": "&gt;" },
    start: [["launchctl", "bootstrap", domain, file]],
    stop: [["launchctl", "bootout", `${domain}/${LABEL}`]],
    startsNow: true,
  };
}

/** The registry takes only 260 characters, so it names a script. A headless console has no window. */
function runEntry(apps: string): LoginForm {
  const file = win32.join(apps, "Carryover", "host.cmd");
  const command = `conhost.exe --headless cmd.exe /d /c call "${file}"`;
  return {
    file,
    around: ['@chcp 65001 >nul\r\n@"', '" "', '"\r\n'],
    escapes: { "%": "%%" },
    start: [["reg", "add", RUN_KEY, "/v", "Carryover", "/d", command, "/f"]],
    stop: [["reg", "delete", RUN_KEY, "/v", "Carryover", "/f"]],
  };
}
