import type { JSX } from "preact";
import type { Period } from "../../worker/tree/periods.ts";
import { NoteRow } from "../note/NoteRow.tsx";
import { useRead } from "../notebook/useRead.ts";
import { route, setParams } from "../shell/router.ts";
import { asOf } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { plural } from "../ui/format.ts";
import { daysOf } from "./days.ts";
import { Summary } from "./Summary.tsx";

/** So much of an id names an opened period in the address, where Back finds it again. */
const KEY_LENGTH = 12;

interface Props {
  periods: Period[];
  label: string;
  /** The ids of the periods whose written summaries a context would use. */
  wanted: string[];
  /** The id of one that starts open. */
  opened?: string;
}

export function PeriodList({ periods, label, wanted, opened }: Props): JSX.Element {
  return (
    <ol class="periods" aria-label={label}>
      {periods.map((period) => (
        <li key={period.id}>
          {period.count > 1 ? (
            <PeriodRow period={period} wanted={wanted} opened={opened} />
          ) : period.note ? (
            <NoteRow note={period.note} />
          ) : (
            <p class="muted small">An erased note, {daysOf(period)}</p>
          )}
        </li>
      ))}
    </ol>
  );
}

type RowProps = Pick<Props, "wanted" | "opened"> & { period: Period };

function PeriodRow({ period, wanted, opened }: RowProps): JSX.Element {
  const key = period.id.slice(0, KEY_LENGTH);
  const toggled = route.value.params.get("open")?.split(",") ?? [];
  const isOpen = toggled.includes(key) !== (period.id === opened);
  const toggle = (): void => {
    const keys = toggled.includes(key) ? toggled.filter((other) => other !== key) : [...toggled, key];
    setParams({ open: keys.join(",") || undefined });
  };
  return (
    <div class="period stack tight">
      <Button
        icon={isOpen ? "down" : "right"}
        class="quiet period-title"
        aria-expanded={isOpen}
        onClick={toggle}
      >
        <strong>{daysOf(period)}</strong> <span class="muted">{plural(period.count, "note")}</span>
      </Button>
      <Summary period={period} offersWriting={isOpen || wanted.includes(period.id)} />
      {isOpen && <Parts period={period} wanted={wanted} />}
    </div>
  );
}

function Parts({ period, wanted }: RowProps): JSX.Element {
  const { data, standIn } = useRead("periods", { block: period.id, asOf: asOf.value });
  if (!data) return standIn;
  return <PeriodList periods={data.parts} label={daysOf(period)} wanted={wanted} />;
}
