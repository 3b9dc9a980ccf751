import { textHalf } from "../format/ids.ts";
import { parseLine } from "../format/parse.ts";
import { comparePositions, type LogRecord, type NoteRecord, type SummaryRecord } from "../format/records.ts";
import { stubOf } from "../format/spell.ts";

/**
 * What the stubs of a log forbid. Stubs only ever grow, and each rule looks at one line and one stub,
 * so redacting before or after a merge gives the same lines.
 */
export class Erasures {
  private readonly ids = new Set<string>();
  private readonly texts = new Set<string>();
  private readonly byLine = new Map<string, NoteRecord>();

  get size(): number {
    return this.byLine.size;
  }

  get stubs(): NoteRecord[] {
    return [...this.byLine.values()];
  }

  add(stub: NoteRecord): void {
    this.byLine.set(stub.line, stub);
    this.ids.add(stub.id);
    this.texts.add(textHalf(stub.id));
  }

  with(stubs: NoteRecord[]): Erasures {
    const all = new Erasures();
    for (const stub of [...this.stubs, ...stubs]) all.add(stub);
    return all;
  }

  has(id: string): boolean {
    return this.ids.has(id);
  }

  /** Whether the text behind a derived id was erased, under this id or any other. */
  hasTextOf(derivedId: string): boolean {
    return this.texts.has(textHalf(derivedId));
  }

  /** The record itself if it may stay, what must stand in its place, or null if nothing may. */
  redact(record: LogRecord): LogRecord | null {
    if (record.type === "summary") return this.reachInto(record) ? null : record;
    if (!this.ids.has(record.id)) return record;
    if (record.type === "note") return parseLine(stubOf(record));
    return record.text === "" ? record : parseLine(record.line.slice(0, record.line.indexOf(" | ")));
  }

  /** As `redact`, for a line known to be well formed; most lines need no parsing. */
  redactLine(line: string): string | null {
    const type = line.indexOf(" ") + 1;
    const id = line.indexOf(" ", type) + 1;
    if (!this.ids.has(line.slice(id, id + 16)) && !line.startsWith("summary ", type)) return line;
    return this.redact(parseLine(line))?.line ?? null;
  }

  /** The erased notes between two positions of a project's journal. */
  within({ project, first, last }: Pick<SummaryRecord, "project" | "first" | "last">): string[] {
    const inside = this.stubs.filter(
      (stub) =>
        stub.attributes.project === project &&
        stub.attributes.shelf === "journal" &&
        comparePositions(first, stub) <= 0 &&
        comparePositions(stub, last) <= 0,
    );
    return [...new Set(inside.map((stub) => stub.id))].sort();
  }

  private reachInto(summary: SummaryRecord): boolean {
    const listed = new Set(summary.erased);
    return this.within(summary).some((id) => !listed.has(id));
  }
}
