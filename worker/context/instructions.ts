/** What asks an agent for a reply. The parser knows an echo of these lines by their `<placeholders>`. */

export const NO_PROJECT = "-";
/** Ends a project's name that was shortened to fit. */
export const SHORTENED = "…";
/** A token is a byte at least, so the instructions stay within 200 tokens under any name. */
const MAX_NAME_BYTES = 44;

/** `projectName` is what people see, or null for no project. */
export type Instructions = (projectName: string | null, stamp: string) => string;

export function askingFor(task: string, ...lines: string[]): Instructions {
  return (...header) => [task, headerOf(...header), ...lines, "END <number of items>"].join("\n");
}

export const replyInstructions = askingFor(
  "When we finish, reply with this block: a few lines on what was decided, learned or left unfinished, only what is new. Use stated (I said it), observed, inferred or suggested.",
  "RULE stated: <how I want things done> ;;",
  "FACT observed: <what is so> WHEN: <tasks it matters for> ;;",
  "NOTE observed: <what happened> ;;",
  "NEXT stated: <unfinished work> ;;",
  "REPLACE <id> stated: <the whole new text> ;;",
  "DROP <id>: <why it is no longer true> ;;",
  "SAME <id> ;;",
  "SUMMARY <block id>: <one line> ;;",
  "SEARCH <query> ;;",
  "ZOOM <block id> ;;",
);

/** Closes the prompt that lists the blocks which lack a written summary. */
export const summaryInstructions = askingFor(
  "Answer with this block alone, with a SUMMARY line for each id above.",
  "SUMMARY <block id>: <one line> ;;",
);

export function headerOf(projectName: string | null, stamp: string): string {
  return `CARRYOVER ${projectName === null ? NO_PROJECT : shortened(projectName)} ${stamp}`;
}

function shortened(name: string): string {
  const fits = (bytes: number): number => new TextEncoder().encodeInto(name, new Uint8Array(bytes)).read;
  return fits(MAX_NAME_BYTES) === name.length ? name : name.slice(0, fits(MAX_NAME_BYTES - 3)) + SHORTENED;
}
