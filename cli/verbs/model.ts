import { openAsBlob, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Notebook } from "../../worker/notebook.ts";
import { DEFAULT_MODEL, DEFAULT_MODEL_BYTES, megabytes } from "../../worker/search/meaning/default-model.ts";
import type { ModelStatus } from "../../worker/search/meaning/upkeep.ts";
import { unreadable } from "../input.ts";
import { showProgress } from "../progress.ts";
import { say } from "../terminal.ts";
import { UsageError, type Verb } from "../verb.ts";

const JOB = "model";
export const SIZE = megabytes(DEFAULT_MODEL_BYTES);

export const verb: Verb<{ hub?: string }> = {
  arguments: "[action] [folder]",
  flags: { "--hub <url>": `Where get downloads from: HF_ENDPOINT, or else ${DEFAULT_MODEL.hub}` },
  details: [
    "model             says which model is in use",
    `model get         downloads ${DEFAULT_MODEL.name} (${SIZE}), which knows English best`,
    "model use FOLDER  takes a sentence model in ONNX from a folder",
    "model remove      goes back to searching by words",
    "",
    "get and use then read all notes. Ctrl+C cancels; later calls go on from there.",
  ].join("\n"),
  async run(invocation, [action, folder], { hub }) {
    if (
      ![undefined, "get", "use", "remove"].includes(action) ||
      (action === "use") !== (folder !== undefined)
    )
      throw new UsageError("Give get, use FOLDER or remove, or nothing to see which model is in use.");
    if (hub && action !== "get") throw new UsageError("--hub is for carryover model get. Leave it out.");
    const notebook = await invocation.notebook();
    const now = action === "get" ? await notebook.model({ check: true }) : undefined;
    if (action === "get" && (!now?.isDefault || now.failure)) await download(notebook, hub);
    await showProgress(notebook, JOB, async () => {
      if (action === "remove") await notebook.removeModel();
      if (action === "use") await notebook.useModel(await filesIn(resolve(folder)), { job: JOB });
      if (action) await notebook.indexed({ job: JOB });
    });
    const model = await notebook.model({ check: !action });
    return { text: modelLine(model), json: model, failed: model?.failure !== undefined };
  },
};

export function download(
  notebook: Notebook,
  hub = process.env.HF_ENDPOINT || DEFAULT_MODEL.hub,
): Promise<void> {
  say(`Downloading ${DEFAULT_MODEL.name} (${SIZE}). Ctrl+C cancels.`);
  return showProgress(notebook, JOB, () => notebook.getModel({ hub, job: JOB }));
}

export function modelLine(model: ModelStatus | null): string {
  if (!model)
    return `None, so search goes by words. To search by meaning too, run carryover model get (${SIZE})`;
  const { name, bytes, notes, indexed, failure } = model;
  if (failure) return `${failure} Run carryover model ${model.isDefault ? "get" : "use FOLDER"}`;
  return `${name} (${megabytes(bytes)}), which has read ${indexed.toLocaleString("en")} of ${notes.toLocaleString("en")} notes`;
}

/** A hub's cache keeps its files behind links. */
async function filesIn(folder: string): Promise<File[]> {
  try {
    const inner = readdirSync(folder).flatMap((name) =>
      name === "onnx" ? readdirSync(join(folder, name)).map((file) => join(name, file)) : name,
    );
    const paths = inner.filter(
      (path) => /\.(?:json|onnx)$/.test(path) && statSync(join(folder, path)).isFile(),
    );
    return await Promise.all(
      paths.map(async (path) => new File([await openAsBlob(join(folder, path))], path)),
    );
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOTDIR") throw unreadable(folder, error);
    throw new Error(`${folder} is a file. Name the model's folder, which holds tokenizer.json.`);
  }
}
