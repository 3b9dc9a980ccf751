/** The ports that every host has in the same form. */

import { systemZone } from "../language/day.ts";
import type { Clock, Random } from "./ports.ts";

export const systemClock: Clock = { now: Date.now, ...systemZone };

export const systemRandom: Random = (length) => crypto.getRandomValues(new Uint8Array(length));

export async function sha256(file: Blob): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
