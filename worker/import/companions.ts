/** Files that say something about one another: an index and its topics, an account's projects, a store's summaries. */
import { comparedWords, shareIn } from "./likeness.ts";
import { readOptMemTree, type Store } from "./readers/optmem.ts";
import { type Reading, refused, skipText, type TextFile, Unreadable } from "./reading.ts";

export function folderOf(name: string): string {
  return name.replace(/(?:TREE\/)?[^/]*$/i, "");
}

/** A memory folder's index says again, in short, what its files say. A line that says more stays. */
export function dropIndexLines(reading: Reading, linked: (link: string) => Reading | undefined): void {
  reading.drafts = reading.drafts.filter((draft) => {
    const { indexes = "", text, line } = draft;
    const drafts = (indexes && linked(indexes)?.drafts.slice(0, 50)) || [];
    if (drafts.length === 0 || drafts.includes(draft)) return true;
    const said = comparedWords(drafts.map((each) => `${each.text} ${each.when} ${each.section}`).join(" "));
    const share = shareIn(said, comparedWords(text.slice(text.lastIndexOf(indexes) + indexes.length)));
    if (share >= 2 / 3 && share < 1)
      skipText(reading, `an index line, whose file ${indexes} says the same.`, line, text);
    draft.private ||= drafts.some((each) => each.private);
    return share < 2 / 3;
  });
}

/** A project's memory never joins the notes for every project, even if the file that names it is missing. */
export function nameProjects(readings: readonly Reading[]): void {
  const names = new Map(readings.flatMap(({ projectNames }) => [...(projectNames ?? [])]));
  for (const { drafts, skipped } of readings.filter(({ fromAccount }) => fromAccount)) {
    const inProjects = drafts.filter(({ projectId }) => projectId);
    for (const draft of inProjects) {
      const { projectId = "" } = draft;
      draft.project = names.get(projectId) ?? `Claude project ${projectId.replace(/\W/g, "").slice(-8)}`;
    }
    const nameless = inProjects.find(({ projectId = "" }) => !names.has(projectId));
    if (nameless)
      skipped.push({
        line: nameless.line,
        message: `“${nameless.project}” stands in for a name that is in the export's projects file. Import the two together.`,
      });
  }
}

export function addSummaries(readings: Reading[], trees: { file: TextFile; size: number }[]): void {
  const stores = readings.filter((reading): reading is Reading & Store => "byId" in reading);
  for (const { file, size } of trees.sort((a, b) => a.size - b.size)) {
    const { name } = file;
    const store =
      stores.find((log) => folderOf(log.name) === folderOf(name)) ??
      (stores.length === 1 && folderOf(name) === "" ? stores[0] : undefined);
    const alone = new Unreadable(
      "These look like OptMem summaries without their log. Import them together with LOG.txt.",
      1,
    );
    readings.push(store ? { ...readOptMemTree(file, size, store), name } : refused(name, alone));
  }
}
