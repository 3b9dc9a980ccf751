/** This device's linked folders. Every open tab tends them, one at a time. */
import { randomId } from "../../log/format/ids.ts";
import type { Ledger } from "../../log/ledger.ts";
import type { Folder, FolderHandle, Platform } from "../../platform/ports.ts";
import { refusal } from "../../refusal.ts";
import type { Host } from "../../search/host.ts";
import { ANSWERS_FILE, CONTEXT_FILE, LINKS_KEY, OWN_FILE } from "./files.ts";
import { askedKey, checkOwn, type FolderStatus, LinkedFolder, type StoredFolder } from "./folder.ts";
import { readText } from "./read-text.ts";

const USUAL_TOKENS = 4000;

type Settings = Partial<Pick<StoredFolder, "tokens" | "acceptsInbox">>;

export class Folders {
  statuses: FolderStatus[] = [];
  private readonly open = new Map<string, LinkedFolder>();

  constructor(
    private readonly ledger: Ledger,
    private readonly platform: Platform,
    private readonly onChange: () => void,
    private readonly host?: Host,
  ) {}

  /** Makes a change to what is stored, if any, and then tends each folder. */
  round(change?: (all: StoredFolder[]) => unknown): Promise<void> {
    return this.platform.lock("carryover.folders", async () => {
      const { local } = this.ledger.store;
      const all = (await local.get<StoredFolder[]>(LINKS_KEY)) ?? [];
      await change?.(all);
      if (change) await local.set(LINKS_KEY, all);
      // A tab that lags behind another must not write what that one has just erased.
      await this.ledger.catchUp();
      const settled = (): string => all.map((stored) => [stored.settled, stored.tried].join(";")).join(" ");
      const before = settled();
      const statuses: FolderStatus[] = [];
      for (const stored of all) statuses.push(await this.linked(stored).tend(stored));
      for (const id of this.open.keys()) if (!all.some((stored) => stored.id === id)) this.open.delete(id);
      if (settled() !== before) await local.set(LINKS_KEY, all);
      const changed = JSON.stringify(statuses) !== JSON.stringify(this.statuses);
      this.statuses = statuses;
      if (changed) this.onChange();
    });
  }

  /** A folder serves one project, so linking it again changes which. */
  link(
    handle: FolderHandle,
    project: string | null,
    { tokens = USUAL_TOKENS, acceptsInbox }: Settings,
  ): Promise<void> {
    const folder = this.folderOf(handle);
    return this.round(async (all) => {
      for (const name of [CONTEXT_FILE, ANSWERS_FILE]) checkOwn(name, await readText(folder, name));
      const made = { id: randomId(this.ledger.random), handle, project, tokens, acceptsInbox, settled: [] };
      for (const [at, other] of all.entries()) {
        if (!(await folder.isSame(other.handle))) continue;
        all[at] = { ...made, settled: other.settled };
        return this.ledger.store.cache.delete(askedKey(other));
      }
      all.push(made);
    });
  }

  change(id: string, { tokens, acceptsInbox }: Settings): Promise<void> {
    return this.round((all) => {
      const stored = storedIn(all, id);
      stored.tokens = tokens ?? stored.tokens;
      stored.acceptsInbox = acceptsInbox ?? stored.acceptsInbox;
    });
  }

  settle(id: string, keys: string[]): Promise<void> {
    return this.round((all) => storedIn(all, id).settled.push(...keys));
  }

  reopen(id: string, letters: { key: string; text: string }[]): Promise<void> {
    return this.round(async (all) => {
      const stored = storedIn(all, id);
      await this.linked(stored).inbox.putBack(letters);
      stored.tried = [...(stored.tried ?? []), ...letters.map(({ key }) => key)];
      stored.settled = stored.settled.filter((key) => !letters.some((letter) => letter.key === key));
    });
  }

  /** Takes away the files that would go stale. False if they had to stay. Replies that wait stay in any case. */
  async unlink(id: string): Promise<boolean> {
    let removed = true;
    await this.round(async (all) => {
      const stored = storedIn(all, id);
      all.splice(all.indexOf(stored), 1);
      await this.ledger.store.cache.delete(askedKey(stored));
      try {
        const folder = this.folderOf(stored.handle);
        for (const name of [CONTEXT_FILE, ANSWERS_FILE])
          if ((await readText(folder, name))?.includes(OWN_FILE)) await folder.remove(name);
        await this.open.get(id)?.leave(stored);
      } catch {
        removed = false;
      }
    });
    return removed;
  }

  private linked({ id, handle }: StoredFolder): LinkedFolder {
    const linked = this.open.get(id) ?? new LinkedFolder(this.ledger, this.folderOf(handle), this.host);
    this.open.set(id, linked);
    return linked;
  }

  private folderOf(handle: FolderHandle): Folder {
    const folder = this.platform.folder(handle);
    if (!folder)
      throw refusal("InvalidInput", "That is not a folder. Choose the folder that the agent works in.");
    return folder;
  }
}

function storedIn(all: StoredFolder[], id: string): StoredFolder {
  const stored = all.find((each) => each.id === id);
  if (!stored) throw refusal("NotFound", "That folder is no longer linked. Link it again under Agents.");
  return stored;
}
