/** Skipped text that the person ticked back in. */
import { plainText } from "./markdown/inline.ts";
import type { Reading, Skipped } from "./reading.ts";

export type KeptLine = Pick<Skipped, "line" | "text">;

export function addKeptLines(reading: Reading, kept: readonly KeptLine[]): void {
  if (kept.length === 0) return;
  // Which words of it were private is no longer known.
  const isPrivate = reading.drafts.some((draft) => draft.private);
  for (const skipped of reading.skipped) {
    if (!skipped.text || !kept.some(({ line, text }) => line === skipped.line && text === skipped.text))
      continue;
    const text = (plainText(skipped.text.replace(/^(?:[-*+•>]|#{1,6}) +/, "")) || skipped.text).normalize(
      "NFC",
    );
    skipped.kept = true;
    const place = reading.drafts.findLastIndex(({ line }) => line <= skipped.line) + 1;
    reading.drafts.splice(place, 0, { text, line: skipped.line, shelf: "fact", private: isPrivate });
  }
}
