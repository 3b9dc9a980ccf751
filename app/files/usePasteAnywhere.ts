import { useEffect } from "preact/hooks";
import { offerFiles, offerText } from "./offer.ts";

/** A paste outside any field goes to the import's preview. */
export function usePasteAnywhere(): void {
  useEffect(() => {
    const onPaste = (event: ClipboardEvent): void => {
      const { target, clipboardData, defaultPrevented } = event;
      if (!clipboardData || defaultPrevented || (target as Element).closest?.("input, textarea, dialog"))
        return;
      event.preventDefault();
      if (clipboardData.files.length > 0) offerFiles([...clipboardData.files]);
      else offerText(clipboardData.getData("text/plain"));
    };
    addEventListener("paste", onPaste);
    return () => removeEventListener("paste", onPaste);
  }, []);
}
