import "./review.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PolicyPatch } from "../../worker/api/decay.ts";
import type { PolicyName } from "../../worker/salience/policy.ts";
import { notebook } from "../notebook/bridge.ts";
import { useRead } from "../notebook/useRead.ts";
import { Choice } from "../ui/Choice.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Field } from "../ui/Field.tsx";
import { plural } from "../ui/format.ts";
import { Tick } from "../ui/Tick.tsx";
import { toastUndo } from "../ui/toast.ts";

const POLICIES: Record<PolicyName, [label: string, purpose: string]> = {
  balanced: ["Balanced", "For most things."],
  coding: ["Coding", "Fades fast; errors and corrections weigh more."],
  assistant: ["Assistant", "Fades slowly; what was done weighs more."],
  knowledge: ["Knowledge", "Fades slowest; observations weigh more."],
};

/** How a project's notes fade. Each change is saved at once. */
export function PolicySettings({ project }: { project: string | null }): JSX.Element {
  const { data, standIn } = useRead("policy", project);
  const [refused, setRefused] = useState<unknown>();
  if (!data) return standIn;
  const { policy, choices } = data;
  const own = choices.find(({ name }) => name === policy.name)?.halfLifeDays;

  async function change(patch: PolicyPatch, done: string): Promise<void> {
    setRefused(undefined);
    await notebook.setPolicy(project, patch).then(({ undo }) => toastUndo(done, undo), setRefused);
  }

  return (
    <div class="stack">
      <div class="columns">
        <Choice
          label="Pace of fading"
          hint={POLICIES[policy.name][1]}
          options={choices.map(({ name, halfLifeDays }) => [
            name,
            `${POLICIES[name][0]} (${halfLifeDays} days)`,
          ])}
          value={policy.name}
          onChange={(name) => change({ name }, `Set the pace of fading to ${name}.`)}
        />
        <Field
          label="Half-life in days"
          hint="A note's strength halves in this time. Rules and facts do not fade."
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
      </div>
      <div>
        <Tick
          checked={policy.leaveForgottenOut}
          onChange={(isOut) =>
            change({ leaveForgottenOut: isOut }, `Faded notes are ${isOut ? "left out" : "shown again"}.`)
          }
        >
          Leave faded notes out
        </Tick>
        <p class="muted small">
          Of searches, an agent's too. A context still holds them while there is room. Nothing is deleted, and
          pinned notes stay.
        </p>
      </div>
      <Failure error={refused} />
    </div>
  );
}
