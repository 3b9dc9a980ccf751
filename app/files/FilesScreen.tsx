import { dismissRemarks } from "../ui/toast.ts";
import "./files.css";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Screen } from "../ui/Screen.tsx";
import { AskAssistant } from "./AskAssistant.tsx";
import { Exports } from "./Exports.tsx";
import { ImportPreview } from "./ImportPreview.tsx";
import { type Finished, LastImport, Outcome } from "./Outcome.tsx";
import { offers } from "./offer.ts";
import { Pickers } from "./Pickers.tsx";
import { ProjectZip } from "./ProjectZip.tsx";
import { dismissUndoOffer, offerUndo } from "./undo.tsx";

export default function FilesScreen(): JSX.Element {
  const [finished, setFinished] = useState<Finished>();
  const [offer] = offers.value;
  const close = (result?: Finished): void => {
    offers.value = offers.peek().filter((waiting) => waiting !== offer);
    setFinished(result);
    if (result) offer.onImported?.();
    if (result?.undoable) offerUndo(result.undoable, () => setFinished(undefined));
  };

  // The control that had the focus is gone when the preview opens or closes.
  const shown = useRef(offer);
  useEffect(() => {
    if (offer) {
      dismissUndoOffer();
      dismissRemarks();
    }
    if (shown.current === offer) return;
    shown.current = offer;
    if (document.activeElement?.matches("body, main"))
      document.querySelector<HTMLElement>("main h1")?.focus();
    scrollTo(0, 0);
  }, [offer]);

  if (offer) {
    return (
      <Screen title="Import" lead="Nothing is saved until you choose Import.">
        <ImportPreview key={offer} offer={offer} onClose={close} />
      </Screen>
    );
  }
  return (
    <Screen title="Files" lead="Bring in what your agents already remember, or take your notes with you.">
      {finished ? <Outcome finished={finished} onUndone={() => setFinished(undefined)} /> : <LastImport />}
      <AskAssistant />
      <Pickers />
      <Exports />
      <ProjectZip />
    </Screen>
  );
}
