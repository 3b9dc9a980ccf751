import type { Notebook } from "../../worker/notebook.ts";
import { notebook } from "./bridge.ts";
import { type Query, useQuery } from "./useQuery.ts";

/** Answers that change without a line in the log, and the status event that tells of it. */
const STATUS: Partial<Record<keyof Notebook, string>> = {
  model: "model",
  search: "model",
  nearest: "model",
  handedOut: "handoffs",
  lastSweep: "sweep",
  remoteSettings: "sync",
};

type Answer<Name extends keyof Notebook> = Awaited<ReturnType<Notebook[Name]>>;

/** A call's answer, kept up to date with its arguments and the log. With false for a name, nothing is asked. */
export function useRead<Name extends keyof Notebook>(
  name: Name | false,
  ...args: Parameters<Notebook[Name]>
): Query<Answer<Name>> {
  const ask = async (): Promise<unknown> =>
    name ? Reflect.apply(notebook[name], undefined, args) : undefined;
  const status = name ? STATUS[name] : undefined;
  return useQuery(ask, [name, name && JSON.stringify(args)], { status }) as Query<Answer<Name>>;
}
