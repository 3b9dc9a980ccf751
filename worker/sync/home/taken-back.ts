/** Whether the person has taken back anything that the home folder's agents still get. */
import { parseRow } from "../../log/format/parse.ts";
import type { LogRecord } from "../../log/format/records.ts";
import type { Cursor, Store } from "../../platform/ports.ts";

/** The marks that can end a note, or narrow who gets it. */
const NARROWING = [
  "retracted",
  "private",
  "excluded",
  "undone",
  "link",
  "until",
  "shelf",
  "general",
  "about",
  "basis",
  "confirmed",
];

/** Follows the log from the place up to which the home folder has it. */
export class TakenBack {
  private cursor: Cursor;
  private isFound = false;
  /** The agents never had these. */
  private readonly newer = new Set<string>();

  constructor(readonly since: Cursor) {
    this.cursor = since;
  }

  async isAny(store: Store): Promise<boolean> {
    for (let isMore = true; isMore && !this.isFound; ) {
      const { chunks, restarted, cursor, lastRow } = await store.read(this.cursor);
      // Only erasing starts the log again.
      this.isFound ||=
        restarted || chunks.some((chunk) => parseRow(chunk).some((each) => this.takesBack(each)));
      [this.cursor, isMore] = [cursor, cursor.row < lastRow];
    }
    return this.isFound;
  }

  private takesBack(record: LogRecord): boolean {
    if (record.type === "mark")
      return NARROWING.includes(record.key) && !this.newer.has(record.key === "link" ? record.of : record.id);
    if (record.type !== "note") return false;
    this.newer.add(record.id);
    return record.attributes.replaces.some((id) => !this.newer.has(id));
  }
}
