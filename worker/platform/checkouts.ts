/** The port for repositories, on a host that has files and git. */

/** A git repository's working tree, or a plain folder in which `link` was run, as a host finds it. */
export interface Checkout {
  name: string;
  /** Its real path. */
  root?: string;
  /** Where git keeps what is this worktree's own, and what all worktrees share. */
  git?: { own: string; shared: string };
  /** Each tells it from other repositories, the most widely shared first. Only their hashes are stored. */
  traits: string[];
  /** Traits that its forks and its clones under other addresses have. They are looked for, and never stored. */
  kin?: string[];
  /** Its root commit, unless it is shallow. */
  first?: string;
  /** The repository that it is a submodule of. */
  around?: Checkout;
}

export interface Checkouts {
  /** Those that agents and the command have worked in on this computer, and that are still there. */
  known(): Checkout[];
  remember(checkout: Checkout): void;
  /** Git is ended after `within` milliseconds from now. */
  open(checkout: Checkout, within: number): WorkTree;
}

/** What git's failure says in a clone that was made with a filter. */
export const PARTIAL =
  "This partial clone may lack the earlier contents of files, without which only the paths in notes are checked. Run git backfill, or clone without --filter.";

export interface GitOptions {
  input?: string;
  /** Takes the output line by line, which is then not returned. */
  onLine?(line: string): void;
}

/** Paths start at the root. None leads out of it, and no link is followed. */
export interface WorkTree {
  /** Its output. Rejects if git is missing, fails or is late. It runs nothing that the repository configures. */
  git(args: string[], options?: GitOptions): Promise<string>;
  /** A file of git's own, such as HEAD. Empty for a folder, and undefined if there is none. */
  gitFile(path: string): string | undefined;
  /** Whether git tracks few enough files to look at them all while an agent waits. */
  isSmall(): boolean;
  /** The text, with the root taken off its paths. */
  relative(text: string): string;
  kindOf(path: string): "file" | "folder" | "link" | undefined;
  /** Undefined unless it is a file of at most so many bytes. */
  read(path: string, most?: number): string | undefined;
  /** All files under a folder, until there are more than `most`. */
  list(folder: string, most: number): { path: string; size: number; changed: number }[];
  write(path: string, text: string): void;
  remove(path: string): void;
}
