import type { JSX } from "preact";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { asOf, scope } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Failure } from "../ui/Failure.tsx";
import { BudgetChart } from "./BudgetChart.tsx";
import { Candidates } from "./Candidates.tsx";
import { SweepPanel } from "./SweepPanel.tsx";
import { TierChart } from "./TierChart.tsx";
import { WeekLines } from "./WeekLines.tsx";

export function Overview(): JSX.Element {
  const { data: week, error, retry } = useQuery(() => notebook.reviewWeek(scope.value), [scope.value]);
  if (!week) return error ? <Failure error={error} retry={retry} /> : <Busy />;
  return (
    <div class="stack loose review-overview">
      <WeekLines week={week} />
      <Candidates week={week} />
      <div class="columns">
        <TierChart tiers={week.tiers} />
        <BudgetChart />
      </div>
      {!asOf.value && <SweepPanel />}
    </div>
  );
}
