import "./review.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PolicyPatch } from "../../worker/api/decay.ts";
import type { PolicyName } from "../../worker/salience/policy.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { Busy } from "../ui/Busy.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";

const POLICIES: Record<PolicyName, [label: string, purpose: string]> = {
  balanced: ["Balanced", "For most things."],
  coding: ["Coding", "Fades fast; errors and corrections weigh more."],
  assistant: ["Assistant", "Fades slowly; what was done weighs more."],
  knowledge: ["Knowledge", "Fades slowest; observations weigh more."],
};

/** How a project's notes fade. Each change is saved at once. */
export function PolicySettings({ project }: { project: string | null }): JSX.Element {
  const { data, error, retry } = useQuery(() => notebook.policy(project), [project]);
  const [refused, setRefused] = useState<unknown>();
  if (error) return <Failure error={error} retry={retry} />;
  if (!data) return <Busy />;
  const { policy, choices } = data;
  const own = choices.find(({ name }) => name === policy.name)?.halfLifeDays;

  async function change(patch: PolicyPatch, done: string): Promise<void> {
    setRefused(undefined);
    await notebook.setPolicy(project, patch).then(({ undo }) => toastUndo(done, undo), setRefused);
  }

  return (
    <div class="stack">
      <div class="columns">
        <label class="field">
          Pace of fading
          <select
            value={policy.name}
            onChange={({ currentTarget }) => {
              const name = currentTarget.value as PolicyName;
              change({ name }, `Set the pace of fading to ${name}.`);
            }}
          >
            {choices.map(({ name, halfLifeDays }) => (
              <option key={name} value={name}>
                {POLICIES[name][0]} ({halfLifeDays} days)
              </option>
            ))}
          </select>
          <small>{POLICIES[policy.name][1]}</small>
        </label>
        <label class="field">
          Half-life in days
          <input
            class="half-life"
            type="number"
            step="any"
            min={0.1}
            max={3650}
            value={policy.halfLifeDays}
            onChange={({ currentTarget: { value, valueAsNumber: days } }) =>
              value === "" || days === own
                ? change({ halfLifeDays: null }, "Set the half-life back to the usual one.")
                : change({ halfLifeDays: days }, `Half-life set to ${plural(days, "day")}.`)
            }
          />
          <small>A note's strength halves in this time. Rules and facts do not fade.</small>
        </label>
      </div>
      <div>
        <label>
          <input
            type="checkbox"
            checked={policy.leaveForgottenOut}
            onChange={({ currentTarget: { checked } }) => {
              change(
                { leaveForgottenOut: checked },
                `Faded notes are ${checked ? "left out" : "shown again"}.`,
              );
            }}
          />
          Leave faded notes out
        </label>
        <p class="muted small">
          Of searches, an agent's too. A context still holds them while there is room. Nothing is deleted, and
          pinned notes stay.
        </p>
      </div>
      <Failure error={refused} />
    </div>
  );
}
