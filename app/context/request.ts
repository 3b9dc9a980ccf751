/** The budget, the focus and the instructions stand in the address. The last choice of two of them is remembered. */

import { BUDGET } from "../../worker/language/budget.ts";
import { route, setParams } from "../shell/router.ts";
import { notebookStorage } from "../ui/storage.ts";

export interface Request {
  tokens: number;
  query: string;
  instructions: boolean;
}

export function currentRequest(): Request {
  const { params } = route.value;
  const chosen = (name: string): string | null => params.get(name) ?? notebookStorage.get(`context/${name}`);
  const asked = Number(chosen("tokens"));
  const tokens = isBudget(asked) ? asked : BUDGET.usual;
  const instructions = chosen("reply") !== "no" && tokens >= BUDGET.forInstructions;
  return { tokens, instructions, query: params.get("q") ?? "" };
}

export function choose(name: "tokens" | "reply", value: string | number): void {
  notebookStorage.set(`context/${name}`, String(value));
  setParams({ [name]: value });
}

export function isBudget(tokens: number): boolean {
  return Number.isInteger(tokens) && tokens >= BUDGET.least && tokens <= BUDGET.most;
}

/** Its key; empty for the notes without a project, and null before the first copy. */
export function lastCopiedProject(): string | null {
  return notebookStorage.get("context/project");
}

export function rememberCopiedProject(key: string | null): void {
  notebookStorage.set("context/project", key ?? "");
}
