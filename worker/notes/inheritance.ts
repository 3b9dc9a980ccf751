/** What does a new version inherit? Whatever writes one, or shows it beforehand, asks here. */
import { attributesWhere, isImport } from "../log/format/attributes.ts";
import type { Entry } from "../log/state/entry.ts";
import type { NoteToWrite } from "../log/writer.ts";
import { isCandidate, isLesson } from "./lessons.ts";

/** What marks say of a note that is new. */
export const FLAGS = ["pinned", "excluded", "confirmed"] as const;

const INHERITED = attributesWhere(({ inherited }) => inherited);

export type Version = { -readonly [Key in keyof NoteToWrite]: NoteToWrite[Key] } & {
  [Flag in (typeof FLAGS)[number]]?: boolean;
};

/** What a writer says of a note. What it leaves undefined is inherited; null stands for none. */
export type Draft = { [Key in keyof Version]?: Version[Key] | null } & { text: string };

export function inherit(older: readonly Entry[], draft: Draft, now: number): Version {
  const version: Record<string, unknown> = older.length > 0 ? legacyOf(older, draft, now) : {};
  for (const key in draft) {
    const said = draft[key as keyof Draft];
    if (said !== undefined) version[key] = said ?? undefined;
  }
  version.project ??= null;
  return version as unknown as Version;
}

function legacyOf(older: readonly Entry[], draft: Draft, now: number): Partial<Version> {
  const first = <T>(read: (entry: Entry) => T | null | undefined | false): T | undefined =>
    older.map(read).find(Boolean) || undefined;
  // A rule or a fact must not give way to a note that fades.
  const main = older.find(({ attributes }) => ["rule", "fact"].includes(attributes.shelf)) ?? older[0];
  // Of a project's note and a general one, the narrower reach wins, and so does privacy.
  const taken = INHERITED.map(([name, { type }]) => [
    name,
    typeof type === "string" ? first(({ attributes }) => attributes[name]) : main.attributes[name],
  ]);
  return {
    ...Object.fromEntries(taken),
    until: first(({ attributes, standing }) => (standing.ends ?? 0) > now && attributes.until),
    // A source that quotes the old words would keep them after their note is erased, and a file says only its own line.
    source: first(
      ({ text, attributes: { source, via } }) =>
        (text === draft.text || !source?.includes(text)) && (draft.via === via || !isImport(via)) && source,
    ),
    // New words do not make a guess true, and a lesson does not have to earn its place twice.
    basis: isCandidate(main) ? main.attributes.basis : undefined,
    confirmed: first((entry) => entry.standing.confirmed || (isLesson(entry) && !isCandidate(entry))),
    pinned: first(({ standing }) => standing.pinned),
    // The new line lacks an attribute that must be understood, so a mark has to keep it from agents.
    excluded: first(({ attributes, standing }) => standing.excluded || attributes.withheld),
  };
}

const SHELF_WORDS = { journal: "", rule: "a rule", fact: "a fact", state: "an open task" };

/** What the new version takes over without having said it, in a person's words. */
export function inheritedBy(older: readonly Entry[], draft: Draft, now: number): string[] {
  const version = inherit(older, draft, now);
  const { shelf = "journal", importance = "normal" } = version;
  const words: { [Key in keyof Version]?: string } = {
    private: "private",
    excluded: "kept from agents",
    pinned: "pinned",
    shelf: SHELF_WORDS[shelf],
    importance: importance === "normal" ? "" : `${importance} importance`,
    until: `true until ${version.until}`,
    source: `source: ${version.source}`,
  };
  const keys = Object.keys(words) as (keyof Version)[];
  return keys.flatMap((key) => (draft[key] === undefined && version[key] && words[key]) || []);
}
