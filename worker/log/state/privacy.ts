/** Privacy is judged on the chain: a private version guards the others, until the person lets one go. */
import type { Entry, Guard } from "./entry.ts";
import type { Links } from "./links.ts";
import type { Marks } from "./marks.ts";

/** On a stub. `of` lists the corrections that its eraser knew, and any other is withheld. */
export const SEALED = "sealed";

interface Known {
  marks: Marks;
  links: Links;
  get(id: string): Entry | undefined;
  all(ids: string[]): Entry[];
}

/** The members of a chain that are not private themselves, and yet must not reach agents. */
export function guardedIn(known: Known, linked: string[]): Map<Entry, Guard> {
  const { marks, links } = known;
  const guarded = new Map<Entry, Guard>();
  if (!known.all(linked).some(({ erased, attributes }) => erased || attributes.private)) return guarded;

  // Undoing a correction must not hand out the old words of a note that was made private since.
  const isVoid = (entry?: Entry): boolean =>
    entry?.standing.undone === true && !(entry.attributes.private && marks.value(entry.lineId, "private"));
  const waiting = new Set(known.all(linked).filter((entry) => !isVoid(entry)));
  for (const { id } of waiting) {
    const ids = links.inForce(id, (member) => isVoid(known.get(member)));
    const versions = known.all(ids).filter((entry) => waiting.delete(entry));
    const hiddenAt = versions
      .filter(({ attributes }) => attributes.private)
      .reduce(
        (latest, { lineId, written }) => Math.max(latest, marks.get(lineId, "private")?.written ?? written),
        NEVER,
      );
    const open = versions.filter(({ erased, attributes }) => !erased && !attributes.private);
    const heads = versions.filter(({ replaced, standing }) => !replaced && !standing.undone);
    const isGone = heads.length > 0 && heads.every(({ erased }) => erased);
    const words = open.length > 0 ? lastWordsIn(known, ids) : undefined;
    for (const entry of open) {
      const { sharedAt, sealedAt } = words?.get(entry.id) ?? NO_WORD;
      if (hiddenAt > sharedAt || sealedAt > NEVER) guarded.set(entry, "chain");
      else if (isGone) guarded.set(entry, "ended");
    }
  }
  return guarded;
}

interface LastWord {
  /** When the person last let this version, or one before it, go to agents. */
  sharedAt: number;
  /** When a note was erased that it corrects unknown to the eraser, unless the person has let it go since. */
  sealedAt: number;
}

const NEVER = Number.NEGATIVE_INFINITY;
const NO_WORD: LastWord = { sharedAt: NEVER, sealedAt: NEVER };

function lastWordsIn(known: Known, chain: string[]): Map<string, LastWord> {
  const { marks, links } = known;
  const words = new Map<string, LastWord>();
  // Versions that replace each other count as one, or the order of their arrival would decide.
  for (const cycle of links.cyclesNewestFirst(chain).reverse()) {
    let [own, sharedAt, sealedAt] = [NEVER, NEVER, NEVER];
    for (const id of cycle) {
      for (const key of ["private", "excluded"]) {
        const mark = marks.get(known.get(id)?.lineId ?? id, key);
        if (mark?.value === "no") own = Math.max(own, mark.written);
      }
      for (const older of links.olderThan(id)) {
        const earlier = words.get(older) ?? NO_WORD;
        sharedAt = Math.max(sharedAt, earlier.sharedAt);
        sealedAt = Math.max(sealedAt, earlier.sealedAt, sealedAgainst(marks, older, id));
      }
    }
    const word = { sharedAt: Math.max(sharedAt, own), sealedAt: own > sealedAt ? NEVER : sealedAt };
    for (const id of cycle) words.set(id, word);
  }
  return words;
}

/** Each eraser must have known the correction. An eraser's seal says `yes`, and beats any other. */
function sealedAgainst(marks: Marks, stub: string, correction: string): number {
  const all = [...marks.all(stub, SEALED).values()];
  const written = all.filter(({ value }) => value === "yes");
  const against = (written.length > 0 ? written : all).filter(({ of }) => !of.includes(correction));
  return Math.max(NEVER, ...against.map((seal) => seal.written));
}
