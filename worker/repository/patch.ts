/** Reads git's patches. */

/** Nothing that the repository configures has a say in such a patch. */
export const AS_PATCH = ["-p", "-U0", "--no-ext-diff", "--no-textconv", "--no-prefix", "--ignore-submodules"];

const PROSE_ENDINGS = ["md", "mdx", "mdc", "markdown", "rst", "adoc"];
const PROSE = new RegExp(`\\.(?:${PROSE_ENDINGS.join("|")})$`, "i");
/** For git. A name that only the docs still mention is gone. */
export const ONLY_CODE = ["--", ".", ...PROSE_ENDINGS.map((ending) => `:(exclude,icase)*.${ending}`)];

export function isCode(path: string): boolean {
  return !PROSE.test(path);
}

/** Gives what takes a patch line by line. `sign` is 1 for a line that is added, and -1 for one that is removed. */
export function patchReader(
  onChange: (file: string, sign: number, line: string) => void,
): (line: string) => void {
  let [file, isInHunk] = ["", false];
  return (line) => {
    if (line.startsWith("diff ")) isInHunk = false;
    else if (line.startsWith("@@")) isInHunk = true;
    else if (line[0] !== "+" && line[0] !== "-") return;
    else if (isInHunk) onChange(file, line[0] === "+" ? 1 : -1, line.slice(1));
    else if (!line.endsWith(" /dev/null")) file = line.slice("+++ ".length).trimEnd();
  };
}
