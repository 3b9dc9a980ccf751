/** Finds, adds and takes out our entries in the text of a client's settings. A fault is an Error that completes "because …". */
import { isDeepStrictEqual } from "node:util";
import type { JSONPath } from "jsonc-parser";
import type { HookSetting, RuleSetting, Server, Setting } from "./clients.ts";
import { has, isBlank, parseJson, without, withValue } from "./json-text.ts";
import { parseToml, withoutTable, withTable } from "./toml-text.ts";

/** Ours are known by their arguments, since an upgrade may have moved every path in them. */
const OUR_HOOK = /\shook (?:claude-code|codex|copilot|cursor|gemini|vscode) --home /;

/** What stands in the file now, which need not be what `connect` would write. */
export function writtenIn(text: string, setting: Setting): Server | string | undefined {
  const settings = parsed(text, setting);
  if (setting.kind === "rule") return rulePath(settings, setting) && setting.value;
  if (setting.kind === "hook") {
    const [path] = hookPaths(settings, setting);
    return path && runIn(valueAt(settings, path));
  }
  const { command, args } = (valueAt(settings, setting.path) ?? {}) as Partial<Server>;
  const isOurs = Array.isArray(args) && args.includes("mcp") && args.includes("--home");
  return isOurs ? { command: String(command), args: args.map(String) } : undefined;
}

/** An entry that is there gets its command anew, and keeps what the person added to it. */
export function withEntry(text: string, setting: Setting): string {
  if (setting.kind === "rule")
    return writtenIn(text, setting)
      ? text
      : checked(withValue(text, [...setting.path, -1], setting.value), setting, setting.value);
  const isDone =
    isDeepStrictEqual(writtenIn(text, setting), runIn(setting.value)) &&
    lackingIn(text, setting).length === 0;
  return isDone ? text : checked(added(text, setting), setting, runIn(setting.value));
}

/** `original` is the file before `connect`. What held only our entry goes with it, unless it was there before. */
export function withoutEntry(text: string, setting: Setting, original: string): string {
  if (writtenIn(text, setting) === undefined) return text;
  if (setting.kind === "rule" && writtenIn(original, setting)) return text;
  if (isToml(setting)) return checked(withoutTable(text, setting.path), setting, undefined);
  let rest = text;
  for (const path of setting.kind === "hook"
    ? hookPaths(parseJson(text), setting).reverse()
    : [setting.kind === "rule" ? (rulePath(parseJson(text), setting) as JSONPath) : setting.path]) {
    rest = without(rest, path);
    if (setting.kind === "hook" && setting.grouped && isBlank(rest, path.slice(0, -1)))
      rest = without(rest, path.slice(0, -2));
  }
  for (const path of [setting.path, setting.path.slice(0, 1)])
    if (isBlank(rest, path) && !has(original, path)) rest = without(rest, path);
  const isOnlyVersion = Object.keys(parseJson(rest)).join() === "version" && !has(original, ["version"]);
  return checked(isOnlyVersion ? without(rest, ["version"]) : rest, setting, undefined);
}

function added(text: string, setting: Exclude<Setting, RuleSetting>): string {
  const settings = parsed(text, setting);
  if (setting.kind === "hook") {
    const [own] = hookPaths(settings, setting);
    const start = setting.versioned && !has(text, ["version"]) ? withValue(text, ["version"], 1) : text;
    if (own) return withRun(start, own, setting.value);
    return withValue(
      start,
      [...setting.path, -1],
      setting.grouped ? { matcher: setting.matcher, hooks: [setting.value] } : setting.value,
    );
  }
  const { path, value } = setting;
  const isThere = valueAt(settings, path) !== undefined;
  if (isThere && !writtenIn(text, setting))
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

function hookPaths(settings: unknown, { path, grouped }: HookSetting): JSONPath[] {
  const itemsOf = (list: JSONPath): JSONPath[] => {
    const items = valueAt(settings, list);
    return Array.isArray(items) ? items.map((_, index) => [...list, index]) : [];
  };
  const hooks = grouped ? itemsOf(path).flatMap((group) => itemsOf([...group, "hooks"])) : itemsOf(path);
  return hooks.filter((hook) =>
    OUR_HOOK.test(
      Object.values(Object(valueAt(settings, hook)))
        .flat()
        .join(" "),
    ),
  );
}

function rulePath(settings: unknown, { path, value }: RuleSetting): JSONPath | undefined {
  const rules = valueAt(settings, path);
  return Array.isArray(rules) && rules.includes(value) ? [...path, rules.indexOf(value)] : undefined;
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
