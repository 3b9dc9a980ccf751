import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { today } from "../ui/format.ts";
import { closeOverlay } from "./overlay.ts";
import { asOfDay } from "./scope.ts";

export default function AsOfDialog(): JSX.Element {
  const [day, setDay] = useState(asOfDay.value ?? today());
  const submit = (): void => {
    asOfDay.value = day;
    closeOverlay();
  };
  return (
    <FormDialog title="Look back" action="Show that day" onSubmit={submit} onClose={closeOverlay}>
      <p class="muted">See your memory as it stood at the end of a day. Looking changes nothing.</p>
      <Field
        label="As of"
        type="date"
        autofocus
        required
        min="1000-01-01"
        max="9999-12-30"
        value={day}
        onText={setDay}
      />
    </FormDialog>
  );
}
