/** Privacy is judged on the chain: a private version guards the others, until the person lets one go. */
import type { Entry } from "./entry.ts";
import type { Links } from "./links.ts";
import type { Marks } from "./marks.ts";

/** On a note that the person knowingly kept when they erased the version that `of` names. */
export const OUTLIVES = "outlives";

interface Known {
  marks: Marks;
  links: Links;
  get(id: string): Entry | undefined;
}

/** The members of a chain that are not private themselves, and yet must not reach agents. */
export function guardedIn(known: Known, linked: string[]): Set<Entry> {
  const { marks, links } = known;
  const entriesOf = (ids: string[]): Entry[] => ids.flatMap((id) => known.get(id) ?? []);
  const guarded = new Set<Entry>();
  if (!entriesOf(linked).some(({ erased, attributes }) => erased || attributes.private)) return guarded;

  // Undoing a correction must not hand out the old words of a note that was made private since.
  const isVoid = (entry?: Entry): boolean =>
    entry?.standing.undone === true && !(entry.attributes.private && marks.value(entry.lineId, "private"));
  const waiting = new Set(entriesOf(linked).filter((entry) => !isVoid(entry)));
  for (const { id } of waiting) {
    const ids = links.inForce(id, (member) => isVoid(known.get(member)));
    const versions = entriesOf(ids).filter((entry) => waiting.delete(entry));
    const guards = versions.filter(({ attributes }) => attributes.private);
    const open = versions.filter(({ erased, attributes }) => !erased && !attributes.private);
    const heads = versions.filter(({ replaced, standing }) => !replaced && !standing.undone);
    const isGone = heads.length > 0 && heads.every(({ erased }) => erased);
    const consents = guards.length > 0 && open.length > 0 ? consentsIn(known, ids) : undefined;
    for (const entry of open) {
      const { since, outlived } = consents?.get(entry.id) ?? NO_CONSENT;
      const forbids = (guard: Entry): boolean =>
        (marks.get(guard.lineId, "private")?.written ?? guard.written) > since && !outlived.has(guard.id);
      if (isGone || guards.some(forbids)) guarded.add(entry);
    }
  }
  return guarded;
}

interface Consent {
  /** When the person last let this version, or one before it, go to agents. */
  since: number;
  outlived: ReadonlySet<string>;
}

const NO_CONSENT: Consent = { since: Number.NEGATIVE_INFINITY, outlived: new Set() };

function consentsIn(known: Known, chain: string[]): Map<string, Consent> {
  const { marks, links } = known;
  const consents = new Map<string, Consent>();
  for (const id of links.cyclesNewestFirst(chain).flat().reverse()) {
    const earlier = links.olderThan(id).map((older) => consents.get(older) ?? NO_CONSENT);
    const own = ["private", "excluded"].flatMap((key) => marks.get(known.get(id)?.lineId ?? id, key) ?? []);
    const times = own.filter(({ value }) => value === "no").map(({ written }) => written);
    consents.set(id, {
      since: [...times, ...earlier.map(({ since }) => since)].reduce((a, b) => Math.max(a, b), -Infinity),
      outlived: new Set([
        ...marks.all(id, OUTLIVES).keys(),
        // What corrects a stub does not outlive it by what the versions before the stub did.
        ...earlier.flatMap(({ outlived }) => [...outlived]).filter((stub) => stub !== id),
      ]),
    });
  }
  return consents;
}
