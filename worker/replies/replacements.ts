/** A reply's REPLACE lines say together what holds at its end, whatever their order. */
import type { Entry } from "../log/state/entry.ts";
import type { Item } from "./item.ts";
import { plainWordsOf, saysTheSame } from "./repeats.ts";
import { findTarget, type Planning } from "./step.ts";

/** Lines that come to the same words become one. “Lisbon → Porto” beside “Porto → Berlin” comes to Berlin. */
export function joinReplacements(planning: Pick<Planning, "view" | "sender">, items: Item[]): Item[] {
  const projects = new Map<Item, Set<string | null>>();
  const byOldWords = new Map<string, { old: Entry; item: Item }>();
  for (const item of items) {
    const targets =
      item.keyword === "REPLACE" && item.text ? item.ids.map((id) => findTarget(planning, id)) : [];
    if (targets.length === 0 || !targets.every((target) => typeof target !== "string")) continue;
    projects.set(item, new Set(targets.map(({ attributes }) => attributes.project)));
    for (const old of targets) byOldWords.set(plainWordsOf(old.text), { old, item });
  }
  const lastOf = (first: Item): Item => {
    const path = new Set([first]);
    for (const item of path) {
      const next = byOldWords.get(plainWordsOf(item.text));
      if (!next || next.item === item || !saysTheSame(next.old.text, item.text)) return item;
      path.add(next.item);
    }
    // Notes that swap their words.
    return first;
  };
  // What the reply says of a note's WHEN is meant for the version that it leaves.
  const whens = items.filter((item) => {
    const target = item.keyword === "WHEN" && item.text ? findTarget(planning, item.ids[0] ?? "") : "";
    const found = typeof target === "string" ? undefined : byOldWords.get(plainWordsOf(target.text));
    if (found?.old === target) lastOf(found.item).when ??= item.text;
    return found?.old === target;
  });
  const joined = new Map<string, Item>();
  return items.flatMap((item) => {
    const within = projects.get(item);
    if (!within) return whens.includes(item) ? [] : item;
    const line = { ...lastOf(item), line: item.line, ids: item.ids };
    const key = JSON.stringify([...within, plainWordsOf(line.text)]);
    const earlier = joined.get(key);
    if (!earlier || !saysTheSame(earlier.text, line.text)) return joined.set(key, line).get(key) as Item;
    earlier.ids = [...new Set([...earlier.ids, ...item.ids])];
    return [];
  });
}
