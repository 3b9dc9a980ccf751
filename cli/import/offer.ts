/** The end of `connect`: what the clients already remember, so that the first chat has it. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Invocation } from "../invocation.ts";
import { reported } from "../report.ts";
import { print, printable } from "../terminal.ts";
import { bringIn } from "./bringing.ts";
import { clientFolders, real, rootOf } from "./finding.ts";

const GLOBAL_FILES: Record<string, string[]> = {
  "claude-code": ["CLAUDE.md", "rules"],
  codex: ["AGENTS.md"],
  gemini: ["GEMINI.md"],
  copilot: ["copilot-instructions.md"],
};
const OVERRIDE = "AGENTS.override.md";

interface Memory {
  path: string;
  /** The repository that it is about. "/" for all, and undefined if that is gone or could be one of several. */
  root?: string;
}

export async function offerMemories(
  invocation: Invocation,
  clients: readonly string[],
  { yes, dryRun, agrees }: { yes?: boolean; dryRun: boolean; agrees(question: string): Promise<boolean> },
): Promise<void> {
  const memories = clients.flatMap(memoriesOf);
  const tell = (...lines: string[]): void =>
    void (invocation.json || print(printable(`${lines.join("\n")}\n`)));
  if (memories.length === 0) return;
  const whose = ({ root }: Memory): string =>
    root === "/"
      ? "for every project"
      : root
        ? `for ${root}`
        : "its repository was not found, or not only one; import it there";
  tell(
    "",
    "Your clients already remember:",
    ...memories.map((memory) => `  ${memory.path} (${whose(memory)})`),
  );
  const placed = memories.filter(({ root }) => root);
  if (placed.length === 0) return;
  if (dryRun) return tell(`It would ${yes ? "" : "offer to "}bring these in.`);
  if (!yes && (invocation.json || !(await agrees("Bring these in? The files stay as they are. [Y/n] "))))
    return tell("To bring them in, run carryover import PATH in each repository, or connect with --yes.");
  for (const { path, root } of placed)
    tell(
      `  ${path}: ${await bringIn(invocation, [path], {}, root).then(reported, ({ message }: Error) => message)}`,
    );
}

function memoriesOf(client: string): Memory[] {
  const folder = clientFolders()[client];
  // Codex reads its override in place of the other.
  const names = client === "codex" && existsSync(join(folder, OVERRIDE)) ? [OVERRIDE] : GLOBAL_FILES[client];
  const general = (names ?? []).map((name) => ({ path: join(folder, name), root: "/" }));
  const projects = client === "claude-code" ? namesIn(join(folder, "projects")) : [];
  const own = projects.flatMap((slug) => {
    const path = join(folder, "projects", slug, "memory");
    const [, drive, rest] = /^(?:([A-Za-z])-)?-(.*)/.exec(slug) ?? [];
    if (namesIn(path).length === 0) return [];
    const roots = new Set(
      foldersOf(rest ?? "", drive ? `${drive}:\\` : "/").map((each) => rootOf(real(each))),
    );
    return { path, root: roots.size === 1 ? [...roots][0] : undefined };
  });
  return [
    ...general.filter(({ path }) => (path.endsWith(".md") ? existsSync(path) : namesIn(path).length > 0)),
    ...own,
  ];
}

/** Claude Code names a project by its path, with a dash for every sign. Only the disk shows which were slashes. */
function foldersOf(slug: string, above: string): string[] {
  return namesIn(above).flatMap((name) => {
    const spelled = name.replace(/[^A-Za-z0-9]/g, "-");
    if (slug === spelled) return join(above, name);
    return slug.startsWith(`${spelled}-`) ? foldersOf(slug.slice(spelled.length + 1), join(above, name)) : [];
  });
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
