import { fold } from "../../language/words.ts";
import { projectKeys, projectName } from "../../log/state/projects.ts";
import type { State } from "../../log/state/state.ts";
import { isLeftOut } from "../../salience/score.ts";
import { MORTAL } from "../index/columns.ts";
import type { Clause } from "./clauses.ts";
import type { Matches } from "./matches.ts";
import { hasFilters, type Query } from "./query.ts";

/** Decides which of the matching notes are hits, and counts those that the person could ask for. */
export class HitFilter {
  /** The hits, by `seq`. */
  readonly notes: Int32Array;
  /** Matches that are no hits because they are retracted or expired, or forgotten and left out. */
  readonly held = { struck: 0, forgotten: 0 };
  private readonly required: number = 0;
  /** A hit meets at least one of these clauses. */
  private readonly enough: number = 0;
  private readonly isFiltered: boolean;
  private readonly leavesOut: boolean;
  private readonly showsStruck: boolean;
  /** By project number. */
  private readonly isNamed: boolean[];

  constructor(
    private readonly matches: Matches,
    clauses: Clause[],
    private readonly query: Query,
  ) {
    const { columns, view } = matches;
    const { projects } = query.filters;
    // Beside keywords, a date only lifts the notes that hold one of them.
    const dateIsEnough = query.isSentence || !query.words.some(({ isTelling }) => isTelling);
    for (const { bit, role } of clauses) {
      if (role === "required") this.required |= bit;
      if (role === "date" ? dateIsEnough : role !== "near") this.enough |= bit;
    }
    this.showsStruck = query.include.includes("struck");
    this.leavesOut =
      !query.include.includes("forgotten") && columns.policies.some((policy) => policy.leaveForgottenOut);
    this.isFiltered = hasFilters(query.filters);
    const named = projects.flatMap((name) => keysNamed(view.state, name));
    this.isNamed = columns.projectKeys.map((key) => projects.length === 0 || named.includes(key));

    this.notes = this.sift(matches.notes);
  }

  passes(seq: number): boolean {
    return this.verdictOn(seq) === "hit";
  }

  /** Whether it could be a hit by its meaning, which stands in for words but not for a phrase or a filter. */
  allows(seq: number): boolean {
    return this.verdictOn(seq, true) === "hit";
  }

  /** Moves the hits to the front, in their order. */
  private sift(notes: Int32Array): Int32Array {
    const { masks, columns } = this.matches;
    const { flags } = columns;
    const { enough } = this;
    const isPlain = this.required === 0 && !this.isFiltered && !this.leavesOut;
    let count = 0;
    for (let i = 0; i < notes.length; i++) {
      const seq = notes[i];
      if (!isPlain || flags[seq] & MORTAL || (masks[seq] & enough) === 0) {
        const verdict = this.verdictOn(seq);
        if (verdict === "struck" || verdict === "forgotten") this.held[verdict]++;
        if (verdict !== "hit") continue;
      }
      // Swapped, not written over: the next search clears its masks by this list.
      notes[i] = notes[count];
      notes[count++] = seq;
    }
    return notes.subarray(0, count);
  }

  private verdictOn(seq: number, isMeant = false): "hit" | "miss" | keyof HitFilter["held"] {
    const { matches, required } = this;
    const mask = matches.masks[seq];
    if ((mask & required) !== required || (!isMeant && (mask & this.enough) === 0)) return "miss";
    if (this.isFiltered && !this.meetsFilters(seq)) return "miss";
    if (!this.showsStruck && !matches.isCurrent(seq)) return "struck";
    if (!this.leavesOut) return "hit";
    const policy = matches.columns.policies[matches.columns.projects[seq]];
    return isLeftOut(matches.entry(seq), policy, matches.view.now) ? "forgotten" : "hit";
  }

  private meetsFilters(seq: number): boolean {
    const { columns } = this.matches;
    const { shelves, kinds, days } = this.query.filters;
    if (!this.isNamed[columns.projects[seq]]) return false;
    if (days && (columns.days[seq] < days.from || columns.days[seq] > days.to)) return false;
    const { shelf, kind } = this.matches.entry(seq).attributes;
    return (shelves.length === 0 || shelves.includes(shelf)) && (kinds.length === 0 || kinds.includes(kind));
  }
}

/** A project's key is its first name, which finds it only while no project is called so. Failing both, the start of a word will do. */
function keysNamed(state: State, name: string): (string | null)[] {
  if (name === "-") return [null];
  const keys = projectKeys(state.present ?? state);
  const [wanted, nameOf] = [fold(name), (key: string): string => fold(projectName(state, key))];
  const starts = (key: string): boolean =>
    nameOf(key)
      .split(wanted)
      .slice(0, -1)
      .some((before) => !/[\p{L}\p{N}]$/u.test(before));
  const tests = [(key: string) => nameOf(key) === wanted, (key: string) => fold(key) === wanted, starts];
  return tests.map((test) => keys.filter(test)).find((found) => found.length > 0) ?? [];
}
