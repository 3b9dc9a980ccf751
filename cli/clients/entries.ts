/** Finds, adds and takes out our entries in the text of a client's settings. A fault is an Error that completes "because …". */
import { isDeepStrictEqual } from "node:util";
import type { JSONPath } from "jsonc-parser";
import type { Server, Setting } from "./clients.ts";
import { has, isBlank, parseJson, without, withValue } from "./json-text.ts";
import { parseToml, withoutTable, withTable } from "./toml-text.ts";

/** Ours are known by their arguments, since an upgrade may have moved every path in them. */
const OUR_HOOK = /\shook (?:claude-code|codex|copilot|cursor|gemini|vscode) --home /;

/** What stands in the file now, which need not be what `connect` would write. */
export function writtenIn(text: string, setting: Setting): Server | string | undefined {
  const settings = parsed(text, setting);
  const [path] = pathsOf(settings, setting);
  return path && (setting.kind === "rule" ? setting.value : runIn(valueAt(settings, path)));
}

/** An entry that is there gets its command anew, and keeps what the person added to it. */
export function withEntry(text: string, setting: Setting): string {
  const wanted = setting.kind === "rule" ? setting.value : runIn(setting.value);
  const isDone = isDeepStrictEqual(writtenIn(text, setting), wanted) && lackingIn(text, setting).length === 0;
  return isDone ? text : checked(added(text, setting), setting, wanted);
}

/** `original` is the file before `connect`. What held only our entry goes with it, unless it was there before. */
export function withoutEntry(text: string, setting: Setting, original: string): string {
  if (writtenIn(text, setting) === undefined) return text;
  if (setting.kind === "rule" && writtenIn(original, setting)) return text;
  if (isToml(setting)) return checked(withoutTable(text, setting.path), setting, undefined);
  let rest = text;
  for (const path of pathsOf(parseJson(text), setting).reverse()) {
    rest = without(rest, path);
    if (setting.kind === "hook" && setting.grouped && isBlank(rest, path.slice(0, -1)))
      rest = without(rest, path.slice(0, -2));
  }
  for (const path of [setting.path, setting.path.slice(0, 1)])
    if (isBlank(rest, path) && !has(original, path)) rest = without(rest, path);
  const isOnlyVersion = Object.keys(parseJson(rest)).join() === "version" && !has(original, ["version"]);
  return checked(isOnlyVersion ? without(rest, ["version"]) : rest, setting, undefined);
}

function added(text: string, setting: Setting): string {
  if (setting.kind === "rule") return withValue(text, [...setting.path, -1], setting.value);
  const settings = parsed(text, setting);
  const [own] = pathsOf(settings, setting);
  if (setting.kind === "hook") {
    const { path, value, grouped, matcher } = setting;
    const start = grouped || has(text, ["version"]) ? text : withValue(text, ["version"], 1);
    if (own) return withRun(start, own, value);
    return withValue(start, [...path, -1], grouped ? { matcher, hooks: [value] } : value);
  }
  const { path, value } = setting;
  const isThere = valueAt(settings, path) !== undefined;
  if (isThere && !own)
    throw new Error(
      'it has a server named "carryover" that was set up by hand, which must be removed or renamed',
    );
  if (isToml(setting)) return withTable(text, path, value, Object.fromEntries(lackingIn(text, setting)));
  if (!isThere) return withValue(text, path, value);
  return lackingIn(text, setting).reduce(
    (rest, [key, each]) => withValue(rest, [...path, key], each),
    withRun(text, path, value),
  );
}

function withRun(text: string, path: JSONPath, { command, args }: Partial<Server>): string {
  const mended = withValue(text, [...path, "command"], command);
  return args ? withValue(mended, [...path, "args"], args) : mended;
}

/** A line for a shell, or a program with its arguments. */
function runIn(entry: unknown): Server | string {
  const { command, args } = Object(entry);
  return Array.isArray(args) ? { command: String(command), args: args.map(String) } : String(command);
}

/** What belongs beside a server's command, such as its approval, and is not there. */
function lackingIn(text: string, setting: Setting): [string, unknown][] {
  const written = valueAt(parsed(text, setting), setting.path);
  return setting.kind === "server"
    ? Object.entries(setting.value).filter(([key]) => !(key in Object(written)))
    : [];
}

/** The same settings can be spelled in ways that an edit in place gets wrong, such as with one key twice. */
function checked(text: string, setting: Setting, wanted: Server | string | undefined): string {
  try {
    if (isDeepStrictEqual(writtenIn(text, setting), wanted)) return text;
  } catch {
    // The edit broke the text.
  }
  throw new Error(`its "${setting.path[0]}" is written in a form that cannot be edited safely`);
}

/** Where ours stand in the settings. */
function pathsOf(settings: unknown, setting: Setting): JSONPath[] {
  const at = (path: JSONPath): unknown => valueAt(settings, path);
  const itemsOf = (list: JSONPath): JSONPath[] => {
    const items = at(list);
    return Array.isArray(items) ? items.map((_, index) => [...list, index]) : [];
  };
  if (setting.kind === "server") {
    const args = at([...setting.path, "args"]);
    return Array.isArray(args) && args.includes("mcp") && args.includes("--home") ? [setting.path] : [];
  }
  const items = itemsOf(setting.path);
  if (setting.kind === "rule") return items.filter((item) => at(item) === setting.value).slice(0, 1);
  const wordsAt = (hook: JSONPath): unknown[] => Object.values(Object(at(hook))).flat();
  const hooks = setting.grouped ? items.flatMap((group) => itemsOf([...group, "hooks"])) : items;
  return hooks.filter((hook) => OUR_HOOK.test(wordsAt(hook).join(" ")));
}

function valueAt(settings: unknown, path: JSONPath): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], settings);
}

function parsed(text: string, setting: Setting): unknown {
  return isToml(setting) ? parseToml(text) : parseJson(text);
}

function isToml({ file }: Setting): boolean {
  return file.endsWith(".toml");
}
