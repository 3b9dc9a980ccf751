import type { Tier } from "../../worker/salience/score.ts";

export const TIER_WORDS: Record<Tier, string> = {
  hot: "hot",
  warm: "warm",
  cold: "cold",
  forgotten: "faded",
};
