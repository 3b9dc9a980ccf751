/** Each hook as a whole process, right after a write: without a host, and then with a warm one and the real model. */
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Computer } from "../../../cli/testing/computer.ts";
import { warmHost } from "../../../cli/testing/host.ts";
import { filesIn, modelFolder } from "../../../scripts/model.ts";
import { Core } from "../../../worker/api/core.ts";
import { fnv } from "../../../worker/log/flat/fnv.ts";
import { notebookOf } from "../../../worker/notebook.ts";
import { nodePlatform } from "../../../worker/platform/node/platform.ts";
import { type RunningModel, runningModel } from "../../../worker/search/meaning/running-model.ts";
import { CACHED } from "../../../worker/search/meaning/vector-cache.ts";
import { seeded } from "../../../worker/testing/random.ts";
import { type Corpus, corpusOf, PROJECT, textsOf } from "./corpus.ts";
import { type Figures, median, TINY } from "./stage.ts";

export async function hookFigures(corpus: Corpus, rounds: number): Promise<Figures> {
  const computer = new Computer();
  const fresh = textsOf(corpusOf(TINY, 2));
  const times: Record<string, number[]> = {};
  try {
    const cwd = computer.repository("repository");
    const time = (name: string, args: string[], input?: object): void => {
      const start = performance.now();
      const { stdout, stderr } = spawnSync(process.execPath, args, {
        cwd,
        env: computer.env,
        input: JSON.stringify(input),
        encoding: "utf8",
      });
      times[name] = [...(times[name] ?? []), performance.now() - start];
      if (input && !/\\n\[\w+\]/.test(stdout))
        throw new Error(`The ${name} hook gave no note: ${stderr}${stdout}`);
    };
    const race = async (ending: string): Promise<void> => {
      for (let round = 0; round < rounds; round++) {
        for (const name of ["start", "prompt", "file"] as const) {
          const [text, file] = [fresh.pop() as string, `src/${fresh.length}.ts`];
          const note = [
            "note",
            text,
            "--shelf",
            "fact",
            "--when",
            corpus.exactQueries[round],
            "--about",
            file,
          ];
          await computer.ok([...note, "--agent", "bench"], { cwd });
          const input = {
            start: { hook_event_name: "SessionStart" },
            prompt: { hook_event_name: "UserPromptSubmit", prompt: text.slice(0, 100) },
            file: {
              hook_event_name: "PostToolUse",
              tool_name: "Read",
              tool_input: { file_path: join(cwd, file) },
            },
          }[name];
          time(name + ending, [computer.script, "hook", "claude-code"], {
            ...input,
            cwd,
            session_id: `${round}${ending}`,
          });
          time("node", ["-e", "0"]);
        }
      }
    };
    writeFileSync(join(computer.user, "log.txt"), corpus.parts.join(""));
    await computer.ok(["import", "log.txt"]);
    await computer.ok(["link", PROJECT], { cwd });
    await race(" alone");
    await withRandomVectors(computer, corpus);
    await warmHost(computer);
    await race("");
    return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
  } finally {
    await computer.remove();
  }
}

/** The model would take half an hour over 100,000 notes. It still reads each prompt, and each new note. */
async function withRandomVectors({ home }: Computer, { ids }: Corpus): Promise<void> {
  const core = new Core(nodePlatform(home));
  await notebookOf(core).useModel(filesIn(await modelFolder()));
  await core.opened();
  const [{ vectors, model }, random] = [(await runningModel(core)) as RunningModel, seeded(1)];
  const noise = Int8Array.from({ length: ids.length * 2 + model.dimensions }, () => 250 * random() - 125);
  for (const entry of core.ledger.state.entries)
    vectors.cache.set(entry, noise.subarray(entry.seq, entry.seq + model.dimensions));
  await vectors.cache.save();
  await core.platform.store.cache.set(
    `${CACHED}${model.id}/paired`,
    Uint32Array.from(ids, (id) => fnv(id)),
  );
}
