import { openAsBlob, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { LIMITS } from "../../worker/import/limits.ts";
import { callerOf } from "../caller.ts";
import { unreadable } from "../input.ts";
import { showProgress } from "../progress.ts";
import { reported } from "../report.ts";
import { oneOf, type Verb } from "../verb.ts";

const JOB = "import";

interface Found {
  file: File;
  /** Where it really lies. */
  path: string;
}

export const verb: Verb<{ dateOrder?: string; private?: boolean; byRepository?: boolean; anew?: boolean }> = {
  arguments: "<path...>",
  flags: {
    "--date-order <order>": "For dates such as 03/04: day-first or month-first",
    "--private": "Make every note private",
    "--by-repository": "A project for each repository in the folder",
    "--anew": "Bring in text that was erased, too",
  },
  details:
    "A path is a file, a zip or a folder. Importing it again adds nothing twice.\nAn encrypted backup takes its passphrase from CARRYOVER_PASSPHRASE.",
  async run(invocation, paths, { dateOrder, private: isPrivate, byRepository, anew }) {
    const choices = {
      dateOrder: oneOf("--date-order", dateOrder, ["day-first", "month-first"] as const),
      projectIsDefault: invocation.project === undefined,
      passphrase: process.env.CARRYOVER_PASSPHRASE,
      ...{ private: isPrivate, byRepository, anew, job: JOB },
    };
    const found: Found[] = [];
    for (const path of paths) await collect(resolve(path), found);
    const files = found.map(({ file }) => file);
    if (files.length === 0) throw new Error("There is no file in that folder. Name another.");
    const [notebook, caller] = [await invocation.notebook(), callerOf(invocation)];
    const { name: project } = await notebook.projectOf(caller);
    const report = await showProgress(notebook, JOB, () =>
      notebook.importFiles(files, { ...choices, project, places: placesOf(found), reportChanges: true }),
    );
    if ((await notebook.projectOf(caller)).notes > 0) await notebook.enterProject(caller);
    await notebook.indexSome();
    const failed = report.problems.length > 0 && report.added + report.known === 0;
    return { text: reported(report), json: report, failed };
  },
};

/** A name that files in two places share says where neither lies. */
function placesOf(found: Found[]): Record<string, string> {
  const places = new Map<string, string>();
  for (const { file, path } of found)
    places.set(file.name, (places.get(file.name) ?? path) === path ? path : "");
  return Object.fromEntries([...places].filter(([, path]) => path));
}

/** A lone file is named with its folder, which tells one repository's MEMORY.md from another's. */
async function collect(path: string, files: Found[], name?: string): Promise<void> {
  if (files.length > LIMITS.files)
    throw new Error(`There are more than ${LIMITS.files} files. Name the folders that hold the memories.`);
  const found = opened<Stats>(path, statSync);
  if (found.isFile()) {
    const blob = await openAsBlob(path).catch((error) => Promise.reject(unreadable(path, error)));
    const file = new File([blob], name ?? `${basename(dirname(path))}/${basename(path)}`, {
      lastModified: found.mtimeMs,
    });
    files.push({ file, path: realpathSync(path) });
    return;
  }
  if (!found.isDirectory())
    throw new Error(`${path} is neither a file nor a folder. Save it as a file first.`);
  const entries = opened(path, () => readdirSync(path, { withFileTypes: true }));
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const [inner, innerName] = [join(path, entry.name), `${name ?? basename(path)}/${entry.name}`];
    // A link to a folder could lead in a circle.
    const isFile = statSync(inner, { throwIfNoEntry: false })?.isFile();
    if (entry.name === ".git") files.push({ file: new File([], innerName), path: inner });
    else if (isFile || (entry.isDirectory() && entry.name !== "node_modules"))
      await collect(inner, files, innerName);
  }
}

function opened<T>(path: string, open: (path: string) => T): T {
  try {
    return open(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}
