import { FlatMap, type SavedMap } from "../flat/flat-map.ts";
import { AS_IDS } from "./spelling.ts";

export type SavedLinks = Record<"older" | "newer", SavedMap>;

/** The graph of `replaces`, over ids, whether or not their notes have arrived. */
export class Links {
  private readonly older: FlatMap<string[]>;
  private readonly newer: FlatMap<string[]>;

  constructor(saved?: SavedLinks) {
    this.older = new FlatMap(AS_IDS, saved?.older);
    this.newer = new FlatMap(AS_IDS, saved?.newer);
  }

  saved(): SavedLinks {
    return { older: this.older.saved(), newer: this.newer.saved() };
  }

  /** Sets all that `id` replaces, and returns the ids whose chains that touched. */
  set(id: string, targets: readonly string[]): string[] {
    const before = this.olderThan(id);
    if (before.length === targets.length && before.every((target, i) => target === targets[i])) return [];
    for (const target of before) {
      const rest = this.newerThan(target).filter((other) => other !== id);
      if (rest.length > 0) this.newer.set(target, rest);
      else this.newer.delete(target);
    }
    for (const target of targets) {
      const others = this.newer.get(target);
      if (others) others.push(id);
      else this.newer.set(target, [id]);
    }
    if (targets.length > 0) this.older.set(id, [...targets]);
    else this.older.delete(id);
    return [id, ...before];
  }

  has(id: string): boolean {
    return this.older.has(id) || this.newer.has(id);
  }

  olderThan(id: string): readonly string[] {
    return this.older.get(id) ?? NONE;
  }

  newerThan(id: string): readonly string[] {
    return this.newer.get(id) ?? NONE;
  }

  /** Every id that a note replaces directly or that replaces one. Ids may repeat. */
  *linked(): Generator<string> {
    yield* this.older.whole().keys();
    yield* this.newer.whole().keys();
  }

  /** Every id joined to this one, in either direction, itself included. */
  chainOf(id: string): string[] {
    const chain = new Set([id]);
    for (const member of chain) {
      for (const other of this.olderThan(member)) chain.add(other);
      for (const other of this.newerThan(member)) chain.add(other);
    }
    return [...chain];
  }

  /**
   * The chain, where an undone note that nothing in force reaches is a member but joins nothing:
   * the notes that it replaced are strangers again.
   */
  inForce(id: string, isUndone: (id: string) => boolean): string[] {
    const linked = this.chainOf(id);
    const inForce = new Set(linked.filter((member) => !isUndone(member)));
    if (inForce.size === linked.length) return linked;
    for (const member of inForce) for (const older of this.olderThan(member)) inForce.add(older);
    const chain = new Set([id]);
    for (const member of chain) {
      for (const newer of this.newerThan(member)) chain.add(newer);
      if (inForce.has(member)) for (const older of this.olderThan(member)) chain.add(older);
    }
    return [...chain];
  }

  /**
   * The members of a chain that a counting note reaches without being reached back.
   * Links pass through notes that do not count, so undoing the middle of a chain revives nothing.
   */
  replacedIn(chain: string[], counts: (id: string) => boolean): Set<string> {
    const replaced = new Set<string>();
    const striking = new Set<string>();
    for (const cycle of this.cyclesNewestFirst(chain)) {
      const struck = cycle.some((id) => this.newerThan(id).some((other) => striking.has(other)));
      if (struck) for (const id of cycle) replaced.add(id);
      if (struck || cycle.some(counts)) for (const id of cycle) striking.add(id);
    }
    return replaced;
  }

  /** Strongly connected components in topological order (Kosaraju), without recursion: chains can be long. */
  cyclesNewestFirst(chain: string[]): string[][] {
    const finished: string[] = [];
    const seen = new Set<string>();
    for (const start of chain) {
      if (seen.has(start)) continue;
      seen.add(start);
      const path = [{ id: start, next: 0 }];
      while (path.length > 0) {
        const step = path[path.length - 1];
        const target = this.olderThan(step.id)[step.next++];
        if (target === undefined) {
          finished.push(step.id);
          path.pop();
        } else if (!seen.has(target)) {
          seen.add(target);
          path.push({ id: target, next: 0 });
        }
      }
    }
    const cycles: string[][] = [];
    for (const start of finished.reverse()) {
      if (!seen.delete(start)) continue;
      const cycle = [start];
      for (const id of cycle)
        for (const other of this.newerThan(id)) if (seen.delete(other)) cycle.push(other);
      cycles.push(cycle);
    }
    return cycles;
  }
}

const NONE: readonly string[] = [];
