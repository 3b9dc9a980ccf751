/** The simulation's faults of a home folder. Each is followed by a repair, and neither may reveal a note. */
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { mayReachAgents } from "../../notes/audience.ts";
import { damageIn } from "../damage.ts";
import { repair } from "../repair.ts";

export async function harmHome(run, device) {
  await run.endRound(device);
  await device.notebook.catchUp();
  const [log, older] = [join(device.home, "log"), `${device.home} before`];
  const path = fs.existsSync(log) && run.pick(fs.readdirSync(log).map((name) => join(log, name)));
  if (!path) return;
  if (!fs.existsSync(older)) return fs.cpSync(log, older, { recursive: true });

  const before = [...device.notebook.ledger.state.entries];
  const hidden = before.filter(isHidden).map(({ id }) => id);
  const bytes = fs.readFileSync(path);
  // A write within the clock's grain must show too.
  const overwrite = (content) => [fs.writeFileSync(path, content), fs.utimesSync(path, 1, 1)];
  run.pick([
    () => overwrite(run.count("home's segment altered", run.altered(bytes))),
    () => overwrite(run.count("home's segment cut", run.cutShort(bytes))),
    () => fs.rmSync(run.count("home's segment lost", path)),
    () => fs.rmSync(run.count("home's log emptied", log), { recursive: true }),
    () => {
      fs.rmSync(run.count("home restored", log), { recursive: true });
      fs.renameSync(older, log);
    },
  ])();
  if (run.chance(0.5)) await run.kill(device);

  const { notebook, passphrase } = device;
  const checkHidden = () => {
    for (const entry of hidden.flatMap((id) => notebook.ledger.state.get(id) ?? []))
      assert(isHidden(entry), `damage revealed ${entry.id}`);
  };
  await notebook.catchUp();
  if (!(await damageIn(notebook.store))) checkHidden();
  const { lost, held } = await repair(notebook.ledger, () => notebook.round(run.remote, passphrase));
  assert.equal(await damageIn(notebook.store), undefined, "a repair left agents paused");
  checkHidden();
  if (held.length > 0) run.count("repair held notes");

  // What only this device had is gone, and the repair must have said so.
  for (const { id, erased } of before) {
    const now = notebook.ledger.state.get(id);
    if (now && (now.erased || !erased)) continue;
    assert(lost > 0, `${id} was lost silently`);
    device.erased.delete(id);
    if (!now) device.wrote.delete(id);
  }
}

function isHidden(entry) {
  return entry.replaced || !mayReachAgents(entry);
}
