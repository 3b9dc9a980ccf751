/** node writer-process HOME NAME COUNT [erase]: saves notes one by one, and prints each text once it is stored. */
import { writeSync } from "node:fs";
import { openNotebook } from "../../notebook.ts";
import { nodePlatform } from "../node/platform.ts";

const [home, name, count, erases] = process.argv.slice(2);
const notebook = openNotebook(nodePlatform(home));
for (let n = 0; n < Number(count); n++) {
  const text = `${name} wrote ${n}`;
  const { id } = await notebook.note({ text: erases ? `xyzzy ${text}` : text });
  if (erases) await notebook.erase(id);
  else writeSync(1, `${text}\n`);
}
