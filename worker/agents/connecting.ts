/** What the command and the app both say about connecting an agent. It imports nothing, so the page can load it. */

export const CLIENT_IDS = ["claude-code", "claude-desktop", "codex", "cursor", "gemini", "vscode"] as const;

export type ClientId = (typeof CLIENT_IDS)[number];

/** `next` is what is left to do after `carryover connect ID`. */
export const CLIENT_STEPS: Record<ClientId, { title: string; next: string }> = {
  "claude-code": { title: "Claude Code", next: "Start a new chat." },
  "claude-desktop": {
    title: "Claude Desktop",
    next: "Quit it and open it again. In a chat, ask it to load your Carryover memory.",
  },
  codex: { title: "Codex", next: "Start it, and trust the new hook under /hooks." },
  cursor: { title: "Cursor", next: "Restart it, and start a new chat." },
  gemini: { title: "Gemini CLI", next: "Start it in a folder that it trusts." },
  vscode: { title: "VS Code", next: "Start a new chat, and trust the server when it asks." },
};

/** For AGENTS.md or the like, where an agent can run commands but has no MCP. */
export const INSTRUCTION_BLOCK = `## Memory

Carryover keeps my memory between chats. Run it inside the repository, with your own name for NAME.

- Before anything else, run \`carryover wake --agent NAME\` and read all of it.
- Before you ask me what I may have said already, run \`carryover recall "a few words" --agent NAME\`.
- When something is decided, learned or left unfinished, run \`carryover note "one line that stands alone" --agent NAME\`. Add \`--shelf rule\` for how I want things done, \`--shelf fact\` for what is so, or \`--shelf state\` for unfinished work. Add \`--basis stated\` only if I said it.
- \`note\` lists the nearest notes. If the new one outdates any, run the same command again with \`--replaces ID\`.
- If a note is no longer true and nothing takes its place, run \`carryover retract ID --agent NAME\`.
- \`carryover zoom BLOCK --agent NAME\` opens a summarised period. When your work is done, \`carryover nap --agent NAME\` may ask you for a summary.

Never save a secret, a transcript, what the code already says, or what you just read from this memory.`;
