/** What matched in a hit, and why it ranks where it does. */

import { termOf } from "../../language/terms.ts";
import { findWords, fold, isUnspaced, partsOf } from "../../language/words.ts";
import type { Entry } from "../../log/state/entry.ts";
import type { Range } from "../../platform/ports.ts";
import type { Clause, Way } from "../query/clauses.ts";
import { THROUGH_REPLACED } from "../query/matches.ts";
import type { Findings, Found } from "../search.ts";
import type { Ranked } from "./ranking.ts";

export interface Reason {
  text: string;
  /** What it adds to the score, which is their sum. */
  points: number;
}

const REASONS: Record<Way["how"], (said: string, found: string) => string> = {
  word: (said, found) =>
    fold(said) === fold(found) ? `Says “${found}”` : `Says “${found}”, a form of “${said}”`,
  form: (said, found) => `Says “${found}”, a form of “${said}”`,
  part: (said, found) => `Says “${found}”, which has “${said}” in it`,
  start: (said, found) => `Says “${found}”, which starts with “${said}”`,
  typo: (said, found) => `Says “${found}”, which is spelled like “${said}”`,
  kin: (said, found) => `Says “${found}”, which is akin to “${said}”`,
  phrase: (_, found) => `Says “${found}”`,
  label: (said) => `Has “${said}” in its section, its topic or when it matters`,
  date: (said) => `Is dated ${said}`,
  near: (said) => `Is dated close to ${said}`,
};

export class Explainer {
  private readonly sets = new Map<Way, Set<number>>();

  constructor(private readonly findings: Findings) {}

  /** In order and apart. */
  rangesIn({ text }: Entry): Range[] {
    const ways = this.findings.clauses.flatMap((clause) => clause.ways);
    const pieces = this.piecesOf(text);
    const merged: Range[] = [];
    for (const [start, end] of ways
      .flatMap((way) => this.rangesOf(way, text, pieces))
      .sort((a, b) => a[0] - b[0])) {
      const last = merged.at(-1);
      if (last && start <= last[1]) last[1] = Math.max(last[1], end);
      else merged.push([start, end]);
    }
    return merged;
  }

  /** `versions` are the notes of the hit's chain that the search could see. */
  reasonsFor({ ranked, parts }: Found, versions: Entry[]): Reason[] {
    const byWords = ranked ? this.reasonsInWords(ranked, versions) : [];
    if (!parts) return byWords;
    const share = parts.words / (ranked?.score ?? 1);
    return [
      { text: "Is close in meaning", points: Math.max(0, parts.meaning) },
      ...byWords.map(({ text, points }) => ({ text, points: share * points })),
    ];
  }

  private reasonsInWords(ranked: Ranked, versions: Entry[]): Reason[] {
    const { entry, points, factors } = ranked;
    const sum = points.terms + points.pairs + points.verbatim + points.neighbours;
    const weighed = sum * factors.subject * factors.length;
    const others = versions.filter((version) => version !== entry);
    return [
      ...this.findings.clauses.flatMap((clause) => this.reasonFor(clause, [entry, ...others]) ?? []),
      { text: "Has words of the query side by side", points: points.pairs },
      { text: "Holds the query just as you typed it", points: points.verbatim },
      { text: "Stands next to a matching note from the same chat or file", points: points.neighbours },
      { text: "Opens with a name that the query asks about", points: sum * (factors.subject - 1) },
      { text: "Is long, so its words count for less", points: weighed - sum * factors.subject },
      {
        text: "Is recent or important, or came up often",
        points: weighed * (factors.salience - 1),
      },
    ].filter((reason) => reason.points !== 0);
  }

  private reasonFor({ said, ways, rarity }: Clause, versions: Entry[]): Reason | undefined {
    let best: Reason | undefined;
    for (const version of versions) {
      const isOther = version !== versions[0];
      const pieces = this.piecesOf(version.text);
      for (const way of ways) {
        const points = rarity * way.weight * (isOther && version.replaced ? THROUGH_REPLACED : 1);
        if (best && best.points >= points) continue;
        const [range] = this.rangesOf(way, version.text, pieces);
        if (!range && (way.terms || way.phrase || !this.setOf(way).has(version.seq))) continue;
        const text = REASONS[way.how](said, range ? version.text.slice(...range) : "");
        best = {
          points,
          text: isOther ? `${text}, in ${version.replaced ? "a replaced" : "a conflicting"} version` : text,
        };
      }
    }
    return best;
  }

  private rangesOf(way: Way, text: string, pieces: Piece[]): Range[] {
    if (way.phrase) return way.phrase.rangesIn(text);
    return way.terms ? pieces.filter(({ term }) => this.setOf(way).has(term)).map(({ range }) => range) : [];
  }

  /** The words of a text, and the parts of its identifiers. */
  private piecesOf(text: string): Piece[] {
    const { vocabulary } = this.findings.index;
    const pieceAt = (start: number, spelling: string): Piece => ({
      range: [start, start + spelling.length],
      term: vocabulary.numberOf(termOf(fold(spelling))) ?? -1,
    });
    return findWords(text).flatMap(({ spelling, start }) => {
      if (isUnspaced(spelling)) return [];
      const pieces = [pieceAt(start, spelling)];
      let at = start;
      for (const part of partsOf(spelling)) {
        pieces.push(pieceAt(at, part));
        at += part.length;
      }
      return pieces;
    });
  }

  private setOf(way: Way): Set<number> {
    const set = this.sets.get(way) ?? new Set(way.terms ?? Array.from(way.notes ?? []));
    this.sets.set(way, set);
    return set;
  }
}

interface Piece {
  range: Range;
  term: number;
}
