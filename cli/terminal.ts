/** All that the command prints. Nothing ends the process early, so piped output always drains. */

/** Controls but line feed and tab, and the marks that reorder a line. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]|\p{Cs}/gu;

/** A note cannot move the cursor, set the title or write the clipboard. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, "\ufffd");
}

/** The same characters as escapes, so that a program gets the text whole. */
export function jsonOf(value: unknown): string {
  const escaped = (letter: string): string => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value ?? null).replace(UNPRINTABLE, escaped);
}

/** A result, on stdout. */
export function print(text: string): void {
  write(`${printable(text)}\n`);
}

/** Bytes for a file or a pipe, as they are. */
export function write(content: string | Uint8Array): void {
  // A reader that has seen enough, such as `head`, is no fault.
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", failUnlessClosed);
  process.stdout.write(content);
}

/** A message, on stderr. */
export function say(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

function failUnlessClosed(error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE") return;
  say(`carryover: the output could not be written (${error.code}). Check where it goes, and run this again.`);
  process.exitCode = 1;
}
