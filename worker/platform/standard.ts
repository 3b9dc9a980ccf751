/** The ports that every host has in the same form. */
import type { Clock, Random } from "./ports.ts";

export const systemClock: Clock = {
  now: Date.now,
  offsetAt: (millis) => -Math.round(new Date(millis).getTimezoneOffset()),
};

export const systemRandom: Random = (length) => crypto.getRandomValues(new Uint8Array(length));
