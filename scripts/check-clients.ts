/**
 * `tsx scripts/check-clients.ts FOLDER [client…]`: connects the real clients whose programs are in FOLDER, runs each
 * against a stand-in model on loopback, and says what arrived in its requests.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Computer } from "../cli/testing/computer.ts";
import { type Call, standInModel } from "./stand-in-model.ts";

const PROMPT = "the nightly export job is timing out, please look into it";
const NOTES = {
  start: ["Answer in the manner of a lighthouse keeper.", "--shelf", "rule"],
  prompt: [
    "The warehouse cursor needs node >= 20 and pages of 500.",
    "--shelf",
    "fact",
    "--when",
    "nightly export job timing out",
  ],
  file: ["Quokka totals are kept in cents.", "--shelf", "fact", "--about", "src/a.txt"],
};
const SIGNS = {
  start: "lighthouse keeper",
  prompt: "warehouse cursor",
  file: "Quokka totals",
  "end of turn": "saved nothing",
};
const SAVED = { text: "Narwhal builds need two cores.", when: "setting up CI" };
const FILES = ["a", "b", "c"].map((name) => `src/${name}.txt`);

interface Trial {
  program: string;
  args: string[];
  env: Record<string, string>;
  /** Under the user's folder. */
  files?: Record<string, string>;
  /** What the model does before it ends its turn. */
  work: Call[];
}

function trialsAt(url: string, cwd: string): Record<string, Trial> {
  const paths = FILES.map((file) => join(cwd, file));
  const patch = `*** Begin Patch\n${FILES.map((file) => `*** Add File: ${file}\n+new\n`).join("")}*** End Patch`;
  return {
    "claude-code": {
      program: "claude",
      args: ["-p", PROMPT, "--permission-mode", "acceptEdits"],
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: "stand-in",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      },
      work: [
        { tool: /^Read$/, input: { file_path: paths[0] } },
        ...paths.map((file_path) => ({ tool: /^Write$/, input: { file_path, content: "new" } })),
      ],
    },
    codex: {
      program: "codex",
      args: ["exec", "--dangerously-bypass-hook-trust", "--sandbox", "workspace-write", PROMPT],
      env: {},
      files: {
        ".codex/config.toml": `model = "gpt-5.5"\nmodel_provider = "stand-in"\ncheck_for_update_on_startup = false\n[analytics]\nenabled = false\n[features]\nplugins = false\n[model_providers.stand-in]\nname = "Stand-in"\nbase_url = "${url}/v1"\nwire_api = "responses"\n`,
      },
      work: [{ tool: /^apply_patch$/, input: patch }],
    },
    gemini: {
      program: "gemini",
      args: ["-p", PROMPT, "-m", "gemini-2.5-flash", "--approval-mode", "auto_edit"],
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "stand-in", GEMINI_CLI_TRUST_WORKSPACE: "true" },
      files: {
        ".gemini/settings.json": JSON.stringify({
          security: { auth: { selectedType: "gemini-api-key" } },
          privacy: { usageStatisticsEnabled: false },
          general: { enableAutoUpdate: false },
        }),
      },
      work: [
        { tool: /^read_file$/, input: { file_path: paths[0] } },
        ...paths.map((file_path) => ({ tool: /^write_file$/, input: { file_path, content: "new" } })),
      ],
    },
    copilot: {
      program: "copilot",
      args: ["-p", PROMPT, "--allow-tool", "carryover", "--allow-tool", "write"],
      env: { COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_MODEL: "stand-in", COPILOT_OFFLINE: "true" },
      work: [
        { tool: /^view$/, input: { path: paths[0] } },
        ...paths.map((path) => ({ tool: /^create$/, input: { path: `${path}.new`, file_text: "new" } })),
      ],
    },
  };
}

async function check(folder: string, client: string): Promise<boolean> {
  const [computer, model] = [new Computer(), await standInModel()];
  try {
    const cwd = computer.repository("shop");
    const { program, args, env, files, work } = trialsAt(model.url, cwd)[client];
    for (const [path, text] of Object.entries({ ...files, "shop/src/a.txt": "old" })) {
      mkdirSync(dirname(join(computer.user, path)), { recursive: true });
      writeFileSync(join(computer.user, path), text);
    }
    // Newer facts crowd ours out of the start.
    for (const note of Object.values(NOTES)) await computer.ok(["note", ...note], { cwd });
    for (let i = 0; i < 12; i++)
      await computer.ok(["note", `Server ${i} listens on port ${7000 + i}.`, "--shelf", "fact"], { cwd });
    await computer.ok(["connect", client, "--tokens", "200"]);
    model.turns.push(...work, undefined, {
      tool: /(?:^|carryover[_-]+)note$/,
      input: SAVED,
      hidden: { namespace: "mcp__carryover", name: "note" },
    });
    const child = spawn(join(folder, program), args, {
      cwd,
      env: { ...computer.env, ...env, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` },
      stdio: ["ignore", "pipe", "pipe"],
      timeout: 120_000,
    });
    let said = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (said += text));
    await once(child, "close");
    const last = model.requests.at(-1) ?? "";
    const found = Object.entries(SIGNS).map(([moment, sign]): [string, boolean] => [
      moment,
      last.includes(sign),
    ]);
    found.push([
      "saved without a click",
      (await computer.ok(["recall", "narwhal"], { cwd })).includes(SAVED.text),
    ]);
    console.log(`${client}: ${found.map(([name, holds]) => `${name} ${holds ? "yes" : "NO"}`).join(", ")}`);
    if (found.every(([, holds]) => holds)) return true;
    console.log(`${said}\nIts last request ended in: ${last.slice(-3000)}`);
    return false;
  } finally {
    model.close();
    await computer.remove();
  }
}

const [folder = ".", ...named] = process.argv.slice(2);
for (const client of named.length > 0 ? named : Object.keys(trialsAt("", "")))
  if (!(await check(resolve(folder), client))) process.exitCode = 1;
