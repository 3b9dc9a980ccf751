/** What a client tells its hook, and what it wants back. docs/reference/hooks.md has the clients side by side. */
import type { ClientId } from "../../worker/agents/connecting.ts";
import type { Moment } from "../../worker/api/tools/moment.ts";
import { jsonOf, printable } from "../terminal.ts";

/** Claude Code cuts after so many characters, Codex and Copilot after so many bytes. */
const MOST = 10_000;
/** In milliseconds. A client writes its input as it starts the hook, or never. A pause may be its end. */
const [WAIT_FOR_INPUT, PAUSE] = [400, 15];

/** Each client has its own names for these. */
const EVENTS: [RegExp, Moment["kind"]][] = [
  [/^sessionStart$/i, "start"],
  [/^subagentStart$/i, "subagent"],
  [/^(?:userPromptSubmit|userPromptSubmitted|beforeAgent)$/i, "prompt"],
  [/^(?:preToolUse|postToolUse|afterTool)$/i, "file"],
  [/^(?:stop|agentStop|afterAgent)$/i, "stop"],
  [/^(?:preCompact|preCompress)$/i, "lost"],
];
/** Copilot names no event in camelCase, but each has a field of its own. */
const TELLING_FIELDS = {
  toolName: "postToolUse",
  stopReason: "agentStop",
  agentName: "subagentStart",
  trigger: "preCompact",
  prompt: "userPromptSubmitted",
};
const PATH_FIELDS = ["file_path", "filePath", "path", "notebook_path", "absolute_path", "target_file"];
const [ATTACHED, MOST_ATTACHED] = [/(?<![^\s(])@(?:"([^"\n]{1,300})"|([^\s#,;]{0,300}[\p{L}\p{N}]))/gu, 20];
const EDITING_TOOL = /edit|write|patch|replace|create|insert/i;
const READING_TOOL = /read|view/i;

type HookInput = Record<string, unknown>;

/** Never waits for the end of stdin, which some clients leave open. */
export function hookInput(): Promise<HookInput> {
  const { stdin } = process;
  if (stdin.isTTY) return Promise.resolve({});
  return new Promise((resolve) => {
    let text = "";
    const finish = (input = parsed(text.trim())): void => {
      for (const timer of timers) clearTimeout(timer);
      stdin.destroy();
      // What is cut off may still say that it is no start.
      resolve(Object(input ?? { hook_event_name: /"hook_event_name"\s*:\s*"(\w+)"/.exec(text)?.[1] }));
    };
    const timers = [
      // One more turn, so that input which came meanwhile is read first.
      setTimeout(() => setImmediate(finish), WAIT_FOR_INPUT),
      setTimeout(() => {
        const input = parsed(text.trim());
        if (input) finish(input);
      }, PAUSE),
    ];
    stdin
      .setEncoding("utf8")
      .on("end", finish)
      .on("error", () => finish());
    stdin.on("data", (part: string) => {
      text += part;
      for (const timer of timers) timer.refresh();
    });
  });
}

/** Undefined if the client names none. */
export function foldersIn({ workspace_roots: roots, cwd }: HookInput): string[] | undefined {
  const named = (Array.isArray(roots) ? roots : [cwd]).filter(isText);
  // On Windows, Cursor writes /c:/work.
  return named.length > 0 ? named.map((folder) => folder.replace(/^\/(?=[a-z]:)/i, "")) : undefined;
}

/** Cursor and VS Code run Claude Code's hooks beside their own, and VS Code shares its own with Copilot CLI. */
export function hostOf(client: ClientId, input: HookInput): ClientId {
  const isCopilot = "sessionId" in input || process.env.COPILOT_CLI !== undefined;
  if (client === "copilot") return isCopilot ? client : "vscode";
  if (client !== "claude-code") return client;
  // Claude Code never says what time it is.
  return "cursor_version" in input
    ? "cursor"
    : input.source === "new" || "timestamp" in input
      ? "vscode"
      : client;
}

/** Undefined for an event that needs no answer. `files` are as the client spells them. */
export function momentIn(
  client: ClientId,
  input: HookInput,
): (Omit<Moment, "callers"> & { files: string[] }) | undefined {
  const textAt = (...keys: string[]): string | undefined => keys.map((key) => input[key]).find(isText);
  let kind = EVENTS.find(([pattern]) => pattern.test(eventIn(input)))?.[1];
  // Gemini CLI drops the start's context after /clear, and announces an automatic compression before every turn.
  if (client === "gemini" && kind === "start" && input.source === "clear") kind = "lost";
  if (client === "gemini" && input.trigger === "auto") return undefined;
  const tool = textAt("tool_name", "toolName") ?? "";
  const edits = EDITING_TOOL.test(tool);
  const isOfFile = kind === "file" && (edits || READING_TOOL.test(tool)) && !tool.startsWith("mcp_");
  const prompt = kind === "prompt" ? textAt("prompt") : undefined;
  const files = isOfFile ? filesIn(input.tool_input ?? input.toolArgs) : attachedTo(prompt);
  const hasGoneOn =
    input.stop_hook_active === true || Number(input.loop_count) > 0 || input.status === "aborted";
  if (!kind || (kind === "file" && files.length === 0) || (kind === "stop" && hasGoneOn)) return undefined;
  return {
    ...{ kind, files, edits, prompt },
    chat: textAt("conversation_id", "session_id", "sessionId"),
    subagent: textAt("agent_id") ?? (kind === "subagent" ? "unnamed" : undefined),
    size: { most: MOST, inBytes: client !== "claude-code" && client !== "gemini" },
    // Codex reads through its shell, and Cursor is reported to lose what follows a tool.
    seesFiles: client !== "codex" && client !== "cursor",
    start: client === "gemini" ? "lostUnlessSeen" : client === "cursor" ? "unsure" : "kept",
  };
}

export function envelope(client: ClientId, input: HookInput, kind: Moment["kind"], given: string): string {
  const text = client === "gemini" ? withoutAngles(printable(given)) : printable(given);
  if (client === "cursor")
    return jsonOf(kind === "stop" ? { followup_message: text } : { additional_context: text });
  const said =
    kind === "stop"
      ? { decision: client === "gemini" ? "deny" : "block", reason: text }
      : { additionalContext: text };
  const nested = { hookSpecificOutput: { hookEventName: eventIn(input), ...said } };
  // VS Code's two engines each read one of the forms.
  if (client === "vscode" || client === "copilot") return jsonOf({ ...said, ...nested });
  return jsonOf(kind === "stop" ? said : nested);
}

function eventIn(input: HookInput): string {
  const told = "sessionId" in input && Object.entries(TELLING_FIELDS).find(([field]) => field in input)?.[1];
  return [input.hook_event_name, input.hookEventName, told].find(isText) ?? "SessionStart";
}

/** A patch names its files in its text. */
function filesIn(given: unknown): string[] {
  const input = isText(given) ? (parsed(given) ?? { given }) : given;
  const texts = Object.entries(Object(input)).flatMap(([key, value]) => {
    if (PATH_FIELDS.includes(key)) return isText(value) ? value : [];
    if (isText(value) && value.includes("*** Begin Patch"))
      return Array.from(value.matchAll(/^\*\*\* (?:\w+ File|Move to): (.+)/gm), ([, path]) => path.trim());
    return Array.isArray(value) ? value.flatMap(filesIn) : [];
  });
  return [...new Set(texts)];
}

/** A client reads a file that is named as @path by itself, with no tool and so with no hook. */
function attachedTo(prompt = ""): string[] {
  return Array.from(prompt.matchAll(ATTACHED), ([, quoted, bare]) => quoted ?? bare).slice(0, MOST_ATTACHED);
}

/** Gemini CLI would turn them into entities. */
function withoutAngles(text: string): string {
  return text.replace(
    /(?<![<>])[<>]=(?!=)|[<>]/g,
    (sign) => ({ "<=": "≤", ">=": "≥", "<": "＜" })[sign] ?? "＞",
  );
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}
