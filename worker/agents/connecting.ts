/** What the command and the app both say about connecting an agent. It imports nothing, so the page can load it. */

export const CLIENT_IDS = [
  "claude-code",
  "claude-desktop",
  "codex",
  "copilot",
  "cursor",
  "gemini",
  "vscode",
] as const;

export type ClientId = (typeof CLIENT_IDS)[number];

/** `grants` is the approval that `carryover connect ID` gives our tools, and `next` what is left to do after it. */
export const CLIENT_STEPS: Record<ClientId, { title: string; grants?: string; next: string }> = {
  "claude-code": {
    title: "Claude Code",
    grants: "mcp__carryover under permissions.allow",
    next: "Start a new chat.",
  },
  "claude-desktop": {
    title: "Claude Desktop",
    next: "Quit it and open it again. In a chat, ask it to load your Carryover memory.",
  },
  codex: {
    title: "Codex",
    grants: 'default_tools_approval_mode = "approve" on the server',
    next: "Start it, and trust the new hooks under /hooks. To run carryover in its shell, add the home folder to sandbox_workspace_write.writable_roots. If sync needs a proxy, name its variable in the server's env_vars.",
  },
  copilot: {
    title: "Copilot CLI",
    next: "Start it with --allow-tool carryover, or approve the tools when it asks.",
  },
  cursor: {
    title: "Cursor",
    next: "Restart it, and add the tools to its allowlist when it asks. To run carryover in its shell, add the home folder to additionalReadwritePaths in sandbox.json.",
  },
  gemini: {
    title: "Gemini CLI",
    grants: "trust: true on the server",
    next: "Start it in a folder that it trusts.",
  },
  vscode: {
    title: "VS Code",
    next: "Start a new chat, and trust the server. No setting approves its tools, so choose Always Allow when it asks.",
  },
};

/** For AGENTS.md or the like, where an agent can run commands but has no MCP. */
export const INSTRUCTION_BLOCK = `## Memory

Carryover keeps my memory between chats. Run it inside the repository, with your own name for NAME.

- Before anything else, run \`carryover wake --agent NAME\` and read all of it.
- Before a task, after an error, and before you ask me, run \`carryover recall "a few words" --agent NAME\`.
- When something is decided, learned or left unfinished, run \`carryover note "one line that stands alone" --when "tasks it matters for" --agent NAME\`. Add \`--shelf rule\` for how I want things done, \`--shelf fact\` for what is so, or \`--shelf state\` for unfinished work. Add \`--basis stated\` only if I said it.
- \`note\` lists the nearest notes. If the new one outdates any, run the same command again with \`--replaces ID\`.
- If a note is no longer true and nothing takes its place, run \`carryover retract ID --agent NAME\`.
- \`carryover zoom BLOCK --agent NAME\` opens a summarised period. When your work is done, \`carryover nap --agent NAME\` may ask you for a line.

Never save a secret, a transcript, what the code already says, or what you just read from this memory.`;
