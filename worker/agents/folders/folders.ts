/** This device's linked folders. Every open tab tends them, one at a time. */
import { randomId } from "../../log/format/ids.ts";
import type { Ledger } from "../../log/ledger.ts";
import { refusal } from "../../refusal.ts";
import { readText } from "./directory.ts";
import { ANSWERS_FILE, CONTEXT_FILE, LINKS_KEY, OWN_FILE } from "./files.ts";
import { askedKey, checkOwn, type FolderStatus, type Link, LinkedFolder } from "./folder.ts";

export class Folders {
  statuses: FolderStatus[] = [];
  private readonly open = new Map<string, LinkedFolder>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly ledger: Ledger,
    private readonly onChange: () => void,
  ) {}

  /** Makes a change to the links, if any, and then tends each folder. */
  round(change?: (links: Link[]) => unknown): Promise<void> {
    const work = async (): Promise<void> => {
      const { local } = this.ledger.store;
      const links = (await local.get<Link[]>(LINKS_KEY)) ?? [];
      await change?.(links);
      if (change) await local.set(LINKS_KEY, links);
      // A tab that lags behind another must not write what that one has just erased.
      await this.ledger.catchUp();
      const settled = (): string => links.map((link) => link.settled).join(" ");
      const before = settled();
      const statuses: FolderStatus[] = [];
      for (const link of links) {
        const folder = this.open.get(link.id) ?? new LinkedFolder(this.ledger, link.handle);
        this.open.set(link.id, folder);
        statuses.push(await folder.tend(link));
      }
      for (const id of this.open.keys()) if (!links.some((link) => link.id === id)) this.open.delete(id);
      if (settled() !== before) await local.set(LINKS_KEY, links);
      const changed = JSON.stringify(statuses) !== JSON.stringify(this.statuses);
      this.statuses = statuses;
      if (changed) this.onChange();
    };
    const done = this.queue.then(
      () => globalThis.navigator?.locks?.request("carryover.folders", work) ?? work(),
    );
    this.queue = done.catch(() => {});
    return done;
  }

  /** A folder serves one project, so linking it again changes which. */
  link(handle: FileSystemDirectoryHandle, project: string | null, tokens: number): Promise<void> {
    return this.round(async (links) => {
      for (const name of [CONTEXT_FILE, ANSWERS_FILE]) checkOwn(name, await readText(handle, name));
      const link: Link = { id: randomId(this.ledger.random), handle, project, tokens, settled: [] };
      for (const [at, other] of links.entries()) {
        if (!(await other.handle.isSameEntry(handle))) continue;
        links[at] = { ...link, settled: other.settled };
        return this.ledger.store.cache.delete(askedKey(other));
      }
      links.push(link);
    });
  }

  update(id: string, change: (link: Link) => void): Promise<void> {
    return this.round((links) => change(linkIn(links, id)));
  }

  /** Takes away the files that would go stale. False if they had to stay. Replies that wait stay in any case. */
  async unlink(id: string): Promise<boolean> {
    let removed = true;
    await this.round(async (links) => {
      const link = linkIn(links, id);
      links.splice(links.indexOf(link), 1);
      await this.ledger.store.cache.delete(askedKey(link));
      try {
        for (const name of [CONTEXT_FILE, ANSWERS_FILE])
          if ((await readText(link.handle, name))?.includes(OWN_FILE)) await link.handle.removeEntry(name);
        await this.open.get(id)?.leave(link);
      } catch {
        removed = false;
      }
    });
    return removed;
  }
}

function linkIn(links: Link[], id: string): Link {
  const link = links.find((each) => each.id === id);
  if (!link) throw refusal("NotFound", "That folder is no longer linked. Link it again under Agents.");
  return link;
}
