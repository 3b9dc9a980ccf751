/** The files that clients load as instructions, known by their paths. */
import { fenceTracker } from "./markdown/fences.ts";
import type { Reference } from "./reading.ts";

const INSTRUCTIONS =
  /^((?:.*?\/)??)(?:\.[\w-]+\/(?:(?:rules|steering|instructions|skills|commands|prompts|agents|memories(?=\/global_rules))\/.+|guidelines\.md)|\.\w+rules(?:\/.+)?|(?:\.[\w-]+\/)?(?:(?:AGENTS?|CLAUDE|GEMINI|QWEN|CONVENTIONS|SKILL)(?:[. ](?:local|override|\(\d+\)))?\.md|[^/]*(?:\.mdc|[.-]instructions\.md|\.prompt\.md)))$/i;
const ON_REQUEST =
  /(?:^|\/)(?:\.[\w-]+\/(?:skills|commands|prompts|agents)\/.+|SKILL\.md|[^/]+\.prompt\.md)$/i;
const REFERENCE = /`[^`]*`|(?<!\S)@((?:[\w.~-]*\/)*[\w.-]+\.(?:mdc?|txt))\b/g;

/** The folder that an instruction file speaks for, with its closing slash. Undefined for any other file. */
export function folderInstructedBy(path: string): string | undefined {
  return INSTRUCTIONS.exec(path)?.[1];
}

export function isOnRequest(path: string): boolean {
  return ON_REQUEST.test(path);
}

export function referencesIn(lines: readonly string[]): Reference[] {
  const inFence = fenceTracker();
  return lines.flatMap((text, index) =>
    [...(inFence(text) || !text.includes("@") ? [] : text.matchAll(REFERENCE))].flatMap(([spelled, path]) =>
      path ? { line: index + 1, path, isAlone: text.replace(/^\s*[-*+] /, "").trim() === spelled } : [],
    ),
  );
}

/** Where a link in the file at `from` leads. */
export function resolved(from: string, link: string): string {
  const parts = /^~?\//.test(link) ? [] : from.split("/").slice(0, -1);
  for (const part of link.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}
