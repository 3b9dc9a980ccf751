/** What each chat holds, by client, chat and subagent. It keeps ids and paths, never a prompt or a note's words. */
import { BUDGET } from "../../language/budget.ts";
import { hashOf } from "../../log/format/ids.ts";
import type { KeyValues } from "../../platform/ports.ts";

const PREFIX = "chat-";
/** Past this many, the older half goes. */
const MOST_CHATS = 200;

/** With its id; in all its words but without the id; or in part. */
export type Had = "named" | "unnamed" | "excerpt";

export interface Chat {
  /** When it was first and last heard of. */
  began: number;
  seen: number;
  /** By note id. Null in a change: it was told to disregard that one. */
  given: Record<string, Had | null>;
  edited: string[];
  /** The checkouts in which it was given them. */
  roots?: string[];
  /** It has been asked to save what it learned. */
  asked?: boolean;
  /** Its client has lost the start's context, or soon will. */
  lacksStart?: boolean;
}

export interface ChatChange extends Partial<Chat> {
  key: string;
  /** It holds nothing of what it was given before. */
  afresh?: boolean;
}

export function chatKey(client: string, chat: string, subagent = ""): string {
  return PREFIX + hashOf([client, chat, subagent], 16);
}

/** Holds what `connect --tokens` chose. */
export function startTokensKey(client: string): string {
  return `start-tokens-${client}`;
}

export async function startTokens(local: KeyValues, client = ""): Promise<number> {
  return (await local.get<number>(startTokensKey(client)).catch(() => undefined)) ?? BUDGET.usual;
}

export function readChat(local: KeyValues, key: string): Promise<Chat | undefined> {
  return local.get<Chat>(key).catch(() => undefined);
}

/** It reads the record anew, since a chat's hooks may run at the same time. */
export async function changeChat(
  local: KeyValues,
  { key, afresh, ...change }: ChatChange,
  now: number,
): Promise<void> {
  const before = await readChat(local, key);
  await local.set(key, {
    ...{ began: now, ...before, ...change, seen: now },
    given: { ...(afresh ? {} : before?.given), ...change.given },
    edited: [...new Set([...(before?.edited ?? []), ...(change.edited ?? [])])],
    roots: [...new Set([...((!afresh && before?.roots) || []), ...(change.roots ?? [])])],
  } satisfies Chat);
  const keys = before ? [] : await local.keys(PREFIX);
  if (keys.length <= MOST_CHATS) return;
  const all = await Promise.all(
    keys.map(async (each) => ({ each, seen: (await readChat(local, each))?.seen ?? 0 })),
  );
  for (const { each } of all.sort((a, b) => b.seen - a.seen).slice(MOST_CHATS / 2)) await local.delete(each);
}
