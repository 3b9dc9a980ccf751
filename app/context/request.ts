/** The budget and the instructions stand in the address, and are remembered. The focus may come from there too. */

import { signal } from "@preact/signals";
import { BUDGET } from "../../worker/language/budget.ts";
import { route, setParams } from "../shell/router.ts";
import { notebookStorage } from "../ui/storage.ts";

export interface Request {
  tokens: number;
  query: string;
  instructions: boolean;
}

/** A message stays out of the address, and so out of the browser's history. */
const message = signal("");

export function setFocus(text: string): void {
  message.value = text;
  if (route.value.params.has("q")) setParams({ q: "" });
}

export function currentRequest(): Request {
  const { params } = route.value;
  const chosen = (name: string): string | null => params.get(name) ?? notebookStorage.get(`context/${name}`);
  const asked = Number(chosen("tokens"));
  const tokens = isBudget(asked) ? asked : BUDGET.usual;
  const instructions = chosen("reply") !== "no" && tokens >= BUDGET.forInstructions;
  return { tokens, instructions, query: params.get("q") ?? message.value };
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
