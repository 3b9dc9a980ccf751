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

interface Memory {
  path: string;
  /** The repository that it is about. "/" for all, and undefined if that is gone. */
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
        : "its repository was not found; import it with --project NAME";
  tell(
    "",
    "Your clients already remember:",
    ...memories.map((memory) => `  ${memory.path} (${whose(memory)})`),
  );
  const placed = memories.filter(({ root }) => root);
  if (placed.length === 0) return;
  if (dryRun) return tell(`It would ${yes ? "" : "offer to "}bring these in.`);
  if (!yes && (invocation.json || !(await agrees("Bring these in? The files stay as they are. [Y/n] "))))
    return tell("To bring them in, run connect with --yes, or carryover import PATH in each repository.");
  for (const { path, root } of placed)
    tell(
      `  ${path}: ${await bringIn(invocation, [path], {}, root).then(reported, ({ message }: Error) => message)}`,
    );
}

function memoriesOf(client: string): Memory[] {
  const folder = clientFolders()[client];
  const general = (GLOBAL_FILES[client] ?? []).map((name) => ({ path: join(folder, name), root: "/" }));
  const projects = client === "claude-code" ? namesIn(join(folder, "projects")) : [];
  const own = projects.flatMap((slug) => {
    const path = join(folder, "projects", slug, "memory");
    const [, drive, rest] = /^(?:([A-Za-z])-)?-(.*)/.exec(slug) ?? [];
    const where =
      namesIn(path).length > 0 ? (folderOf(rest ?? "", drive ? `${drive}:\\` : "/") ?? "") : undefined;
    return where === undefined ? [] : { path, root: where ? rootOf(real(where)) : undefined };
  });
  return [
    ...general.filter(({ path }) => (path.endsWith(".md") ? existsSync(path) : namesIn(path).length > 0)),
    ...own,
  ];
}

/** Claude Code names a project by its path, with a dash for every sign. Only the disk shows which were slashes. */
function folderOf(slug: string, above: string): string | undefined {
  for (const name of namesIn(above)) {
    const spelled = name.replace(/[^A-Za-z0-9]/g, "-");
    const found =
      slug === spelled
        ? join(above, name)
        : slug.startsWith(`${spelled}-`) && folderOf(slug.slice(spelled.length + 1), join(above, name));
    if (found) return found;
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
