/** A project as Markdown for an agent's memory folder: an index, and topic files that keep struck history. */

import { inert, label } from "../context/lines.ts";
import { inSlices, type Job } from "../jobs/slices.ts";
import { earlierThan } from "../log/state/chains.ts";
import { dayOf, type Entry } from "../log/state/entry.ts";
import { projectName } from "../log/state/projects.ts";
import { listedNotes } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { isShareable, mayBeTold, mayGoAlong, reachOf } from "../notes/audience.ts";

/** Claude Code reads no further into MEMORY.md than 200 lines or 25,000 bytes; these leave room for its head. */
const [INDEX_LINES, INDEX_BYTES] = [190, 24_000];
const NOTES_IN_FILE = 300;
const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d|memory|claude|agents|gemini|carryover|index)$/;
/** A comment, so that importing the file makes no note of it. */
const LEGEND =
  "<!-- What is not struck through is current. What it replaced stands above it, with the day it ended. -->";
const SHELF_TOPICS = ["Rules", "Facts", "Decisions", "Open Loops"];

export interface MemoryFile {
  path: string;
  /** Made when asked for, so that a large project is never in memory twice. */
  text(): string;
}

interface Listed extends MemoryFile {
  title: string;
  about: string;
}

/** MEMORY.md comes first. `project` is a key. */
export async function memoryFiles(view: View, project: string | null, job?: Job): Promise<MemoryFile[]> {
  const reach = reachOf(view.state, project);
  const notes = [
    ...(project === null ? [] : listedNotes(view.state, null)),
    ...listedNotes(view.state, project),
  ];
  const topics = new Map<string, Entry[]>();
  const gather = (from: number, to: number): void => {
    for (const entry of notes.slice(from, to)) {
      if (!mayBeTold(reach, entry, view.now)) continue;
      const title = topicOf(entry);
      if (!topics.get(title)?.push(entry)) topics.set(title, [entry]);
    }
  };
  await inSlices(notes.length, gather, { job, step: "Sorting notes into topics" });

  const pathFor = uniquePaths();
  const files: Listed[] = [];
  for (const [topic, entries] of [...topics].sort(([a], [b]) => compareTopics(a, b))) {
    for (let from = 0; from < entries.length; from += NOTES_IN_FILE) {
      const part = entries.slice(from, from + NOTES_IN_FILE);
      const title = from === 0 ? topic : `${topic}, part ${from / NOTES_IN_FILE + 1}`;
      const text = (): string => topicText(view, title, part);
      files.push({ path: pathFor(title), title, about: aboutOf(part), text });
    }
  }

  let listed = files;
  const indexes: Listed[] = [];
  for (let pages = pagesOf(listed); pages.length > 1; pages = pagesOf(listed)) {
    listed = pages.map((page) => ({
      path: pathFor("more topics"),
      title: `${label(page[0].title, 30)} … ${label((page.at(-1) as Listed).title, 30)}`,
      about: `an index of ${page.length} files`,
      text: () => indexText("More topics", page, "topics/".length),
    }));
    indexes.push(...listed);
  }
  const name = projectName(view.state, project) ?? "Notes without a project";
  return [{ path: "MEMORY.md", text: () => indexText(name, listed, 0) }, ...indexes, ...files];
}

/** Letters and digits of any script, short enough for any file system. */
export function slugOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  return [...words.join("-")].slice(0, 40).join("").replace(/-$/, "") || "notes";
}

function topicOf(entry: Entry): string {
  const { shelf, kind, section } = entry.attributes;
  if (shelf === "rule") return "Rules";
  if (shelf === "state") return "Open Loops";
  const named = label(section ?? "", 60);
  if (shelf === "fact") return named || "Facts";
  if (kind === "decision" || kind === "correction") return named || "Decisions";
  return named || `Journal ${dayOf(entry).slice(0, 7)}`;
}

/** The shelves, then named topics, then the journal from its newest month. */
function compareTopics(a: string, b: string): number {
  const rank = (title: string): number =>
    SHELF_TOPICS.includes(title) ? SHELF_TOPICS.indexOf(title) : /^Journal \d{4}-\d\d$/.test(title) ? 5 : 4;
  return rank(a) - rank(b) || (a < b ? -1 : 1) * (rank(a) === 5 ? -1 : 1);
}

function uniquePaths(): (title: string) => string {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return (title) => {
    const slug = slugOf(title);
    const stem = RESERVED.test(slug) ? `${slug}-notes` : slug;
    for (let count = counts.get(stem) ?? 1; ; count++) {
      const path = `topics/${stem}${count > 1 ? `-${count}` : ""}.md`;
      if (taken.has(path)) continue;
      taken.add(path);
      counts.set(stem, count);
      return path;
    }
  };
}

function aboutOf(entries: Entry[]): string {
  const days = entries.map(dayOf).sort();
  const span = days[0] === days.at(-1) ? days[0] : `${days[0]} to ${days.at(-1)}`;
  return `${entries.length} ${entries.length === 1 ? "note" : "notes"}, ${span}`;
}

function pagesOf(files: Listed[]): Listed[][] {
  const pages: Listed[][] = [[]];
  let bytes = 0;
  for (const file of files) {
    const size = new TextEncoder().encode(indexLine(file, 0)).length + 1;
    if (pages[pages.length - 1].length === INDEX_LINES || bytes + size > INDEX_BYTES) {
      pages.push([]);
      bytes = 0;
    }
    pages[pages.length - 1].push(file);
    bytes += size;
  }
  return pages;
}

function indexText(title: string, files: Listed[], skip: number): string {
  const lead =
    files.length > 0
      ? "<!-- An index only: open the files that a task needs. -->"
      : "<!-- Nothing is saved yet. -->";
  return [`# ${plain(title)}`, "", lead, "", ...files.map((file) => indexLine(file, skip)), ""].join("\n");
}

function indexLine({ title, path, about }: Listed, skip: number): string {
  return `- [${plain(title)
    .replace(/(?<!\\)[[\]]/g, "\\$&")
    .replace(/\\$/, "\\ ")}](${path.slice(skip)}) — ${about}`;
}

function topicText(view: View, title: string, entries: Entry[]): string {
  const lines = [`# ${plain(title)}`, "", LEGEND];
  let heading = "";
  // Rules and open loops each have one file, in which sections are headings.
  const sectionOf = ({ attributes }: Entry): string =>
    attributes.shelf === "rule" || attributes.shelf === "state" ? label(attributes.section ?? "", 60) : "";
  const sections = [...new Set(["", ...entries.map(sectionOf)])];
  const ordered = entries.toSorted((a, b) => sections.indexOf(sectionOf(a)) - sections.indexOf(sectionOf(b)));
  for (const entry of ordered) {
    if (entry === ordered[0] || sectionOf(entry) !== heading) {
      heading = sectionOf(entry);
      lines.push("", ...(heading ? [`## ${plain(heading)}`, ""] : []));
    }
    // The log may have changed since the notes were gathered.
    if (isShareable(entry, view.now)) lines.push(...chainLines(view, entry));
  }
  return `${lines.join("\n")}\n`;
}

function chainLines({ state }: View, head: Entry): string[] {
  const chain = [...earlierThan(state, head), head];
  const struck = chain.slice(0, -1).flatMap((version, at) => {
    if (!mayGoAlong(version, head)) return [];
    const next =
      chain.slice(at + 1).find(({ standing }) => standing.replaces.includes(version.id)) ?? chain[at + 1];
    // A move or a new date leaves the same words behind, and they are not untrue.
    return next.text === version.text ? [] : `- ~~${tagged(version)}~~ superseded ${dayOf(next)}`;
  });
  const { imported, until, file, source: whole } = head.attributes;
  // An earlier release put the other fields of an imported row after these, and no agent was meant to get them.
  const source =
    file && whole?.startsWith(`${file}:`) ? file + whole.slice(file.length).split(" ")[0] : whole;
  const details = [
    until && `true until ${until.slice(0, 10)}`,
    source && `source: ${plain(label(source, 200))}`,
  ];
  const said = details.filter(Boolean).join("; ");
  return [...struck, `- ${tagged(head)}${said && ` {${said}}`}${imported ? "" : ` (${dayOf(head)})`}`];
}

function tagged({ attributes: { basis }, text }: Entry): string {
  const words = plain(text).replace(/(?<!\\)\\$/, "\\\\");
  if (basis) return `[${basis}] ${words}`;
  return words.replace(/^[#>[+=|-]|^\*(?=[ *]*(?: |$))|^`(?=``)/, "\\$&").replace(/^(\d+)([.)] )/, "$1\\$2");
}

/** One line that strikes and hides nothing. Code stays as it is, since agents read the source. */
function plain(text: string): string {
  return inert(text).replace(/`[^`]+`|~~+|(?<=\S)~|<(?=[a-z!?/])/gi, (found) =>
    found[0] === "`" ? found : found.replace(/./g, "\\$&"),
  );
}
