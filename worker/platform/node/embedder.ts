import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type SessionRequest, session } from "../embedding/session.ts";
import { tokenizerOf } from "../embedding/tokenizing.ts";
import type { Embedder, ModelFiles } from "../ports.ts";
import { answering, type Outcome, type Thread, threadOf } from "../thread.ts";
import { namesIn } from "./disk.ts";

/** In bytes of wasm run. By default V8 also optimises the code that only loads the model, which takes seconds. */
const OPTIMISED_AFTER = 1_000_000_000;

export async function startEmbedder(files: ModelFiles): Promise<Embedder> {
  const thread = modelProcess(files.weights);
  try {
    const [, tokensOf] = await Promise.all([thread.ask("load"), tokenizerOf(files)]);
    return { embed: async (text) => thread.ask({ tokens: tokensOf(text) }), close: thread.end };
  } catch (error) {
    thread.end();
    throw error;
  }
}

/** A process, since a thread that ends leaves most of its memory behind. It ends with its parent, however that ends. */
function modelProcess(weights: Blob): Thread<SessionRequest | "load"> {
  const { script, wasm } = findRuntime();
  // As an argument, a flag that a later V8 lacks would end the process.
  const source = `
    require("node:v8").setFlagsFromString("--wasm-tiering-budget=${OPTIMISED_AFTER}");
    const answer = (${session})(import(${JSON.stringify(pathToFileURL(script))}));
    const load = async () => answer({
      wasm: require("node:fs").readFileSync(${JSON.stringify(wasm)}),
      weights: await require("node:stream/consumers").buffer(process.stdin),
    });
    const post = (outcome) => process.send(outcome);
    process.on("message", (${answering})((request) => (request === "load" ? load() : answer(request)), post));
    process.on("disconnect", () => process.kill(process.pid));`;
  return threadOf((hear, fail) => {
    const child = spawn(process.execPath, ["-e", source], {
      stdio: ["pipe", "ignore", "ignore", "ipc"],
      serialization: "advanced",
      windowsHide: true,
    });
    child.on("message", (outcome) => hear(outcome as Outcome)).on("error", fail);
    child.on("exit", () => fail(new Error("its process ended")));
    pipeline(weights.stream(), child.stdin as Writable).catch(fail);
    return {
      send: (request) => child.send(request),
      end: () => void child.kill(),
      setBusy(isBusy) {
        for (const handle of [child, child.channel]) handle?.[isBusy ? "ref" : "unref"]();
      },
    };
  });
}

/** The package has the runtime once, among the app's files. A checkout has it in node_modules. */
function findRuntime(): { script: string; wasm: string } {
  const script = "ort.wasm.bundle.min.mjs";
  const assets = join(dirname(fileURLToPath(import.meta.url)), "../dist/assets");
  const shipped = namesIn(assets).find((name) => name.endsWith(".wasm"));
  if (shipped) return { script: join(assets, script), wasm: join(assets, shipped) };
  try {
    const wasm = createRequire(import.meta.url).resolve("onnxruntime-web/ort-wasm-simd-threaded.wasm");
    return { script: join(dirname(wasm), script), wasm };
  } catch {
    throw new Error(`its runtime is missing from ${assets}, so install Carryover again`);
  }
}
