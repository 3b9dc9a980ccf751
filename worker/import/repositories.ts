/** Tells the repositories in a folder apart, so that each can have a project. */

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

/** Agents apply an AGENTS.md below a repository's root to its own folder alone. Gives that folder, from the root. */
export function scopeOf(path: string, paths: readonly string[]): string | undefined {
  const folder = /^(.*\/)(?:AGENTS|CLAUDE|GEMINI)\.md$/.exec(path)?.[1];
  if (!folder) return undefined;
  const roots = paths
    .flatMap((other) => GIT.exec(other)?.[1] ?? [])
    .filter((root) => folder.startsWith(root));
  const [root] = roots.sort((a, b) => b.length - a.length);
  return root === undefined || /^(?:\.|$)/.test(folder.slice(root.length))
    ? undefined
    : folder.slice(root.length);
}
