import { type Kind, oneOf } from "../log/format/records.ts";
import { projectSetting } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";

export const POLICY_NAMES = ["balanced", "coding", "assistant", "knowledge"] as const;
export type PolicyName = (typeof POLICY_NAMES)[number];

export interface Policy {
  name: PolicyName;
  halfLifeDays: number;
  /** The least score of each tier. */
  hot: number;
  warm: number;
  cold: number;
  kinds: Record<Kind, number>;
  leaveForgottenOut: boolean;
}

type Figures = [halfLifeDays: number, hot: number, warm: number, cold: number, kinds: number[]];

/** The model and these figures are Sparsion's. Kinds: correction, decision, error, action, observation. */
const FIGURES: Record<PolicyName, Figures> = {
  balanced: [7, 2, 0.5, 0.05, [3, 2, 1.5, 1, 0.7]],
  coding: [3, 2, 0.5, 0.1, [4, 2, 2.5, 1, 0.5]],
  assistant: [14, 2, 0.5, 0.05, [3, 2, 1, 1.5, 0.7]],
  knowledge: [30, 1.5, 0.3, 0.02, [4, 2.5, 1, 0.5, 1]],
};

export function namedPolicy(name: PolicyName): Policy {
  const [halfLifeDays, hot, warm, cold, [correction, decision, error, action, observation]] = FIGURES[name];
  const kinds = { correction, decision, error, action, observation };
  return { name, halfLifeDays, hot, warm, cold, kinds, leaveForgottenOut: false };
}

/** Read from the project's settings `policy`, `half-life` and `leave-forgotten-out`. */
export function policyOf(state: State, project: string | null): Policy {
  const setting = (key: string): string => projectSetting(state, project, key);
  const policy = namedPolicy(oneOf(POLICY_NAMES, setting("policy")) ?? POLICY_NAMES[0]);
  const halfLife = Number(setting("half-life"));
  if (halfLife > 0 && Number.isFinite(halfLife)) policy.halfLifeDays = halfLife;
  policy.leaveForgottenOut = setting("leave-forgotten-out") === "yes";
  return policy;
}

export interface PolicyPatch {
  /** Choosing one also goes back to its half-life, unless the patch gives another. */
  name?: PolicyName;
  /** Null for the policy's own. */
  halfLifeDays?: number | null;
  leaveForgottenOut?: boolean;
}

export function settingsOf({ name, halfLifeDays, leaveForgottenOut }: PolicyPatch): Map<string, string> {
  const settings = new Map<string, string>();
  if (name !== undefined) settings.set("policy", name).set("half-life", "");
  if (halfLifeDays !== undefined) settings.set("half-life", String(halfLifeDays ?? ""));
  if (leaveForgottenOut !== undefined) settings.set("leave-forgotten-out", leaveForgottenOut ? "yes" : "");
  return settings;
}

/** `policyOf` for a pass over many notes. */
export function policyFinder(state: State): (project: string | null) => Policy {
  const found = new Map<string | null, Policy>();
  return (project) => {
    if (!found.has(project)) found.set(project, policyOf(state, project));
    return found.get(project) as Policy;
  };
}
