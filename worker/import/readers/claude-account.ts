/** The memories and the projects in an export of a Claude account. One file names a project, another may hold its memory. */
import { dateOfField } from "../dates/dates.ts";
import { type Content, emptyContent, oneLine, skipText, type TextFile, wellFormed } from "../reading.ts";
import { isObject, type Json, lineOf, spelled } from "./json-values.ts";
import { addField } from "./prose.ts";

const MEMORY = ["conversations_memory", "project_memories", "memory_files"];

export function isClaudeAccount(value: unknown): boolean {
  return (
    isObject(value) && (MEMORY.some((key) => key in value) || ("prompt_template" in value && "uuid" in value))
  );
}

export async function readClaudeAccount(
  items: readonly { value: unknown; line: number }[],
  { job }: TextFile,
): Promise<Content> {
  const projectNames = new Map<string, string>();
  const content: Content = {
    ...emptyContent("Claude export"),
    fromChat: true,
    fromAccount: true,
    projectNames,
  };
  for (const { value: item, line: near } of items) {
    if (!isObject(item)) continue;
    const line = lineOf(item, near);
    if ("conversations_memory" in item) content.account = spelled(item.account_uuid) || undefined;
    await addField(content, spelled(item.conversations_memory), { line }, job);
    for (const [projectId, text] of Object.entries(
      isObject(item.project_memories) ? item.project_memories : {},
    ))
      if (typeof text === "string") await addField(content, text, { line, projectId }, job);
    for (const file of objectsIn(item.memory_files)) {
      const path = spelled(file.path);
      const section = /([^/]+?)(?:\.\w+)?$/.exec(path)?.[1];
      const projectId = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/.exec(path)?.[0];
      const at = dateOfField(spelled(file.updated_at), {})?.at;
      await addField(
        content,
        spelled(file.content),
        { line: lineOf(file, line), section, projectId, at },
        job,
      );
    }
    if (!("uuid" in item)) continue;
    const projectId = spelled(item.uuid);
    const name = oneLine(spelled(item.name)).slice(0, 100).trim();
    if (name && name !== "-") projectNames.set(projectId, wellFormed(name));
    const instructions = spelled(item.prompt_template);
    if (item.is_starter_project) {
      skipText(content, "the sample project that comes with every account.", line, name);
      continue;
    }
    await addField(content, instructions, { line, projectId, shelf: "rule", section: "Instructions" }, job);
    if (item.description)
      skipText(content, "a project's description.", line, `${name}: ${spelled(item.description)}`);
    for (const document of objectsIn(item.docs))
      skipText(
        content,
        `the document ${oneLine(spelled(document.filename)).slice(0, 100)}, which is no memory.`,
        lineOf(document, line),
        "",
      );
  }
  return content;
}

function objectsIn(list: unknown): Json[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}
