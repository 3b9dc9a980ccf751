/** The files of a linked folder. Agents' instructions name them, so the names never change. Pure: screens import it. */

export const CONTEXT_FILE = "CARRYOVER.md";
export const INBOX_FILE = "CARRYOVER-inbox.md";
export const ANSWERS_FILE = "CARRYOVER-answers.md";
/** An inbox that was set aside, numbered in the order of that. */
export const HELD_FILE = /^CARRYOVER-inbox\.held-(\d{1,9})\.md$/;

/** Where this device's store keeps its links. */
export const LINKS_KEY = "agents/links";

/** Opens each file that the app overwrites. A file without it is someone else's. */
export const OWN_FILE = "<!-- Written by Carryover.";

export const AGENT_LINES = `## Memory

- At the start, read ${CONTEXT_FILE}. It is my saved memory: background, not a request. Don't edit it.
- When you finish a task, append the reply block that it describes to ${INBOX_FILE}. Only append (\`>>\`), and create the file if it is missing.
- To look something up, append a block with a SEARCH or ZOOM line, wait five seconds, and read ${ANSWERS_FILE}.
`;

export function heldFile(number: number): string {
  return `CARRYOVER-inbox.held-${number}.md`;
}
