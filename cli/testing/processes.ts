import { readFileSync } from "node:fs";

/** From /proc, so only on Linux. A process that has ended has none. */
export function childrenOf(pid: number): number[] {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);
}

/** Node's arguments that make the model's 15 idle minutes last this many milliseconds. */
export function idlingAfter(millis: number): string[] {
  const code = `const set = setTimeout; globalThis.setTimeout = (work, wait, ...rest) => set(work, wait === 900000 ? ${millis} : wait, ...rest);`;
  return ["--import", `data:text/javascript,${encodeURIComponent(code)}`];
}
