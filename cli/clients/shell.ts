export type Shell = "sh" | "powershell";

/** A line that this shell splits into exactly these words. */
export function commandLine(words: string[], shell: Shell): string {
  if (shell === "powershell") {
    // PowerShell takes curly quotes for straight ones.
    const quoted = words.map((word) =>
      /^[\w-]+$/.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`,
    );
    return `& ${quoted.join(" ")}`;
  }
  return words
    .map((word) => (/^[\w/.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}
