/** What `import { openNotebook } from "carryover"` gives. Programs rely on these names: add, never change. */
import { dirname } from "node:path";
import { type Carryover, SCRIPTING_CALLS } from "../worker/api/scripting.ts";
import { invalid } from "../worker/refusal.ts";
import { Invocation } from "./invocation.ts";

export type { NewNote, Note, Scope } from "../worker/notes/note.ts";

export interface Notebook extends Carryover {
  /** Waits for the changes under way, and lets go of the model. */
  close(): Promise<void>;
}

/** The scripting calls on a folder: `CARRYOVER_HOME`, else `~/.carryover`, unless one is named. */
export async function openNotebook(folder?: string): Promise<Notebook> {
  if (folder !== undefined && (typeof folder !== "string" || folder.trim() === ""))
    throw invalid("The folder must be a path, as text. Leave it out for the home folder.");
  const invocation = new Invocation({ home: folder }, dirname(__dirname));
  const notebook = await invocation.notebook();
  await notebook.opened();
  const calls = SCRIPTING_CALLS.map((name) => [
    name,
    async (...args: unknown[]) => {
      // Agents and the app write to the folder meanwhile.
      await notebook.catchUp();
      return Reflect.apply(notebook[name], undefined, args);
    },
  ]);
  return { version: 1, ...Object.fromEntries(calls), close: () => invocation.close() };
}
