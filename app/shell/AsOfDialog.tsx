import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog.tsx";
import { today } from "../ui/format.ts";
import { closeOverlay } from "./overlay.ts";
import { asOfDay } from "./scope.ts";

export default function AsOfDialog(): JSX.Element {
  const [day, setDay] = useState(asOfDay.value ?? today());
  const submit = (event: Event): void => {
    event.preventDefault();
    asOfDay.value = day;
    closeOverlay();
  };
  return (
    <Dialog title="Look back" onClose={closeOverlay}>
      <form class="stack" onSubmit={submit}>
        <p class="muted">See your memory as it stood at the end of a day. Looking changes nothing.</p>
        <label class="field">
          As of
          <input
            type="date"
            autofocus
            required
            min="1000-01-01"
            max="9999-12-30"
            value={day}
            onInput={(event) => setDay(event.currentTarget.value)}
          />
        </label>
        <div class="row end">
          <button type="submit" class="primary">
            Show that day
          </button>
        </div>
      </form>
    </Dialog>
  );
}
