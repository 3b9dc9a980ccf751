import type { JSX } from "preact";
import { proposeShelf } from "../../worker/language/proposed-shelf.ts";
import { MAX_TEXT } from "../../worker/log/format/records.ts";
import { ANSWER_DRAFT, offerText } from "../files/offer.ts";
import { appendToDraft, setDraft } from "../ui/draft.ts";
import { DRAFT } from "./saving.ts";

const ADVISED_LENGTH = 280;

/** What the composer has to say about the text so far. None of it stands in the way of saving. */
export function Advice({ text }: { text: string }): JSX.Element {
  const { advice } = proposeShelf(text);
  const lines = text.split("\n").filter((line) => line.trim() !== "").length;
  const importLines = (): void => {
    // The text moves to the import's own box, which keeps it until the import is accepted.
    appendToDraft(ANSWER_DRAFT, text);
    setDraft(DRAFT, "");
    offerText(text);
  };
  return (
    <div class="stack tight" aria-live="polite">
      {advice && <p class="notice">{advice}</p>}
      {lines > 1 && (
        <div class="notice row">
          <p class="grow">Notes work best with one thought each.</p>
          <button type="button" onClick={importLines}>
            Import as separate notes
          </button>
        </div>
      )}
    </div>
  );
}

export function LengthCount({ text }: { text: string }): JSX.Element | null {
  const { length } = [...text];
  if (length === 0) return null;
  if (length > MAX_TEXT) return <span class="chip danger">{`${length}: the limit is ${MAX_TEXT}`}</span>;
  const count = `${length} / ${ADVISED_LENGTH}`;
  if (length > ADVISED_LENGTH) return <span class="chip warning">{count}: shorter is better</span>;
  return <span class="muted small">{count}</span>;
}
