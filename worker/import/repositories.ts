/** Tells the repositories in a folder apart, so that each can have a project. */
import { folderInstructedBy } from "./instructions.ts";

export interface Repository {
  /** With its closing slash. */
  folder: string;
  /** The name proposed for its project. */
  name: string;
}

const GIT = /^((?:.*?\/)?)\.git(?:\/|$)/;
/** Where `.git` did not come along, what agents keep at a repository's root shows it. */
const AGENT_FILE =
  /^(.*?\/)(?:(?:AGENTS|CLAUDE|GEMINI|(?:memory\/)?MEMORY)\.md$|\.cursorrules$|(?:\.cursor|\.claude|\.github|\.clinerules|memory-bank)\/(?!projects\/))/;

/** None unless there are several. */
export function repositoriesIn(paths: readonly string[]): Repository[] {
  const rootsBy = (marker: RegExp): string[] => {
    const roots = [...new Set(paths.flatMap((path) => marker.exec(path)?.[1] ?? []))].sort();
    const outer: string[] = [];
    for (const root of roots)
      if (outer.length === 0 || !root.startsWith(outer[outer.length - 1])) outer.push(root);
    return outer;
  };
  const cloned = rootsBy(GIT);
  const isApart = (root: string): boolean =>
    !cloned.some((other) => other.startsWith(root) || root.startsWith(other));
  const roots = [...cloned, ...rootsBy(AGENT_FILE).filter(isApart)].sort();
  if (roots.length < 2) return [];
  // Claude Code names a project's folder by its whole path, with dashes for slashes.
  const names = withoutSharedPath(roots.map((root) => (root.split("/").at(-2) ?? "").replace(/\.zip$/, "")));
  return roots.map((folder, index) => {
    const isShared = names.indexOf(names[index]) !== names.lastIndexOf(names[index]);
    return { folder, name: (isShared ? folder.slice(0, -1) : names[index]).slice(-100) };
  });
}

function withoutSharedPath(names: string[]): string[] {
  if (!names.every((name) => /^(?:[A-Z]-)?-/.test(name))) return names;
  let shared = names[0].replace(/[^-]*$/, "");
  while (!names.every((name) => name.startsWith(shared) && name !== shared))
    shared = shared.replace(/[^-]*-$/, "");
  return names.map((name) => name.slice(shared.length));
}

/** Gives the root above a path: that of a clone, or else the topmost folder that has instructions. */
export function rootsAmong(paths: readonly string[]): (path: string) => string | undefined {
  const cloned = new Set(paths.flatMap((path) => GIT.exec(path)?.[1] ?? []));
  const instructed = new Set(paths.flatMap((path) => folderInstructedBy(path) ?? []));
  return (path) => {
    const above = ["", ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
    return above.findLast((folder) => cloned.has(folder)) ?? above.find((folder) => instructed.has(folder));
  };
}
