/** A plain journal: a date, then what happened. Its text is not taken for Markdown. */
import { inSlices } from "../../jobs/slices.ts";
import { leadingDate, startsWithDate } from "../dates/dating.ts";
import { linkHistories } from "../histories.ts";
import { addItem, type Setting } from "../item.ts";
import { blankAsides } from "../markdown/asides.ts";
import { type Content, emptyContent, hasWords, oneLine, skip, type TextFile } from "../reading.ts";

const SAMPLE = 200;
const MARKDOWN = /^(?:#{1,6} |[-*+•] |```|\*\*|\|)/;

export function isDatedLines({ lines, calendar }: TextFile): boolean {
  const sample = lines
    .slice(0, 5 * SAMPLE)
    .filter((line) => line.trim() !== "")
    .slice(0, SAMPLE);
  const dated = sample.filter((line) => startsWithDate(line.trim(), calendar));
  const isBare = (line: string): boolean => !hasWords(leadingDate(line.trim(), calendar).text);
  const others = sample.filter((line) => /^\S/.test(line) && !dated.includes(line));
  return (
    dated.length > 0 &&
    dated.length >= others.length &&
    !others.some((line) => MARKDOWN.test(line)) &&
    dated.filter(isBare).length <= dated.length / 4
  );
}

export async function readDatedLines(file: TextFile): Promise<Content> {
  const { calendar, fromChat, job } = file;
  const content = emptyContent(fromChat ? "Memory list" : "Dated lines");
  const lines = [...file.lines];
  if (!file.asRelease1) blankAsides(lines, content);
  const setting: Setting = { calendar, standing: fromChat, fromChat };
  const isDated = (line: string): boolean => startsWithDate(line.trim(), calendar);
  const first = lines.findIndex(isDated);
  const goesOn = (line = ""): boolean => /^\s+\S/.test(line) && !isDated(line);
  let next = 0;
  const read = (_: number, to: number): void => {
    while (next < to) {
      const index = next++;
      let text = lines[index];
      if (text.trim() === "") continue;
      // A sentence above the first date is a note, and anything else a title.
      if (index < first && !/[.!?。]\s*$/.test(text.slice(-10))) {
        skip(content, "a title above the dated lines.", index + 1);
        continue;
      }
      while (goesOn(lines[next])) text += ` ${lines[next++]}`;
      addItem(content, oneLine(text), index + 1, setting);
    }
  };
  await inSlices(lines.length, read, { job, step: "Reading" });
  linkHistories(content.drafts);
  return content;
}
