/** The benchmark's tables. */
import { printTable } from "../table.ts";
import type { Figures } from "./stage.ts";

export type Unit = "times" | "ms" | "bytes";

export interface Target {
  /** What `--rows` calls it. */
  row: string;
  name: string;
  bound: "≥" | "≤";
  limit: number;
  unit: Unit;
  needsMillion?: boolean;
  measure(): Promise<number>;
}

/** By the probe's name and the number of notes. */
export type Measured = Map<string, Map<number, Figures>>;

/** What was measured for a target, or the error that kept it from that. */
export type Outcomes = Map<Target, number | Error>;

export function isMet({ bound, limit }: Target, outcome: number | Error): boolean {
  return typeof outcome === "number" && (bound === "≥" ? outcome >= limit : outcome <= limit);
}

export function printTargets(targets: Target[], outcomes: Outcomes): void {
  const rows = targets.flatMap((target) => {
    const { row, name, bound, limit, unit } = target;
    const outcome = outcomes.get(target);
    if (outcome === undefined) return [];
    const measured = outcome instanceof Error ? "failed" : shown(outcome, unit);
    return [
      [
        `\`${row}\``,
        name,
        `${bound} ${shown(limit, unit)}`,
        measured,
        isMet(target, outcome) ? "met" : "**missed**",
      ],
    ];
  });
  if (rows.length > 0) printTable([["Row", "", "Target", "Measured", ""], ...rows]);
}

export function printFigures(measured: Measured): void {
  const sizes = [...new Set([...measured.values()].flatMap((bySize) => [...bySize.keys()]))].sort(
    (a, b) => a - b,
  );
  const rows = [...measured].flatMap(([probe, bySize]) =>
    Object.keys([...bySize.values()][0]).map((name) => [
      `${probe}: ${name}`,
      ...sizes.map((size) => {
        const value = bySize.get(size)?.[name];
        return value === undefined ? "" : shown(value, unitOf(name));
      }),
    ]),
  );
  if (rows.length > 0) printTable([["Notes", ...sizes.map((size) => size.toLocaleString("en"))], ...rows]);
}

export function listed(figures: Figures): string {
  return Object.entries(figures)
    .map(([name, value]) => `${name} ${shown(value, unitOf(name))}`)
    .join(", ");
}

function unitOf(figure: string): Unit {
  return /memory|scripts/.test(figure) ? "bytes" : "ms";
}

function shown(value: number, unit: Unit): string {
  const rounded = (figure: number): string => figure.toLocaleString("en", { maximumSignificantDigits: 3 });
  if (unit === "times") return rounded(value);
  if (unit === "bytes") return value >= 1e6 ? `${rounded(value / 1e6)} MB` : `${rounded(value / 1e3)} KB`;
  if (value === 0) return "none";
  return value >= 1000 ? `${rounded(value / 1000)} s` : `${rounded(value)} ms`;
}
