import type { JSX } from "preact";
import type { EraseTarget } from "../../worker/notes/erasing.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { Busy } from "../ui/Busy.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { toast } from "../ui/toast.ts";
import { EraseLimits } from "./EraseLimits.tsx";

interface Props {
  target: EraseTarget;
  /** Something is still to be filled in. */
  blocked?: boolean;
  onCancel: () => void;
  onErased: () => void;
}

/** The foot of a dialog that erases: what would stay, the limits, and the button. */
export function Confirmation({ target, blocked = false, onCancel, onErased }: Props): JSX.Element {
  const preview = useQuery(() => notebook.previewErasure(target), [JSON.stringify(target)]);
  const erase = useAction(
    async () => {
      const count = await notebook.eraseAll(target);
      onErased();
      toast(count > 0 ? `Erased ${plural(count, "note")}.` : "Erased.");
    },
    { inline: true },
  );
  const { notes = 0, versionsLeft = 0, copiesLeft = 0, fromOtherProjects = 0 } = preview.data ?? {};
  const remarks = [
    fromOtherProjects > 0 &&
      `This includes ${plural(fromOtherProjects, "earlier version")} left behind in other projects.`,
    versionsLeft > 0 && `${plural(versionsLeft, "other version")} will stay.`,
    preview.data?.onlyOutdatedLeft &&
      "What stays is outdated, and agents will not hear it until you make it current again.",
    copiesLeft > 0 && `The very same text will stay in ${plural(copiesLeft, "other note")}.`,
  ].filter(Boolean);
  return (
    <>
      {remarks.length > 0 && !erase.busy && (
        <p class="notice warning" role="status">
          {remarks.join(" ")}
        </p>
      )}
      <EraseLimits />
      {erase.busy ? <Busy label="Erasing…" /> : <Failure error={erase.error ?? preview.error} />}
      <div class="row end">
        <button type="button" disabled={erase.busy} onClick={onCancel}>
          Cancel
        </button>
        <button
          type="button"
          class="primary danger"
          disabled={blocked || erase.busy || preview.busy || !preview.data}
          onClick={() => erase.run()}
        >
          {notes > 1 ? `Erase ${plural(notes, "note")}` : "Erase"} for good
        </button>
      </div>
    </>
  );
}
