import { Dexie, type Table } from "dexie";
import { type Job, stopIfCancelled, UNWATCHED } from "../../jobs/slices.ts";
import { fitsOpenRow, packRows, redactRow } from "../../log/rows.ts";
import { isRefusal, refusal } from "../../refusal.ts";
import {
  CHECKPOINT,
  type Cursor,
  type KeptCheckpoint,
  type KeyValues,
  type Redaction,
  type Store,
  type Unread,
  type Write,
} from "../ports.ts";
import { type Row, RowIds } from "./row-ids.ts";

const SCHEMA_VERSION = 1;
const ROWS_AT_ONCE = 200;
const LINES_AT_ONCE = 8000;
/** Few, so that the reader can parse them while the browser fetches the next. */
const ROWS_PER_READ = 40;

export class DexieStore implements Store {
  readonly local: KeyValues;
  readonly cache: KeyValues;
  private readonly db: Dexie;
  private readonly rows: Table<Row, number>;
  private readonly meta: Table<number, string>;
  private readonly rowIds: RowIds;
  private outdated = false;
  /** Of the rows that were last read. */
  private generation?: number;

  /** `onOutdated` fires when a newer release takes over the database. */
  constructor(
    name: string,
    private readonly onOutdated: () => void = () => {},
  ) {
    this.db = new Dexie(name, { chromeTransactionDurability: "strict", autoOpen: false, cache: "disabled" });
    this.db.version(SCHEMA_VERSION).stores({ rows: "key", meta: "", local: "", cache: "" });
    this.db.on("versionchange", () => {
      this.retire();
      return false;
    });
    this.rows = this.db.table("rows");
    this.meta = this.db.table("meta");
    this.rowIds = new RowIds(this.db.table("meta"));
    this.local = this.keyValues("local");
    this.cache = { ...this.keyValues("cache"), set: (key, value) => this.setCached(key, value) };
  }

  read(since: Cursor): Promise<Unread> {
    return this.guarded(() =>
      this.db.transaction("r", [this.rows, this.meta], () => this.unread(since, ROWS_PER_READ)),
    );
  }

  write(since: Cursor, plan: (unread: Unread) => Write, job: Job = UNWATCHED): ReturnType<Store["write"]> {
    const toList: Row[] = [];
    const transact = async (): ReturnType<Store["write"]> => {
      const unread = await this.unread(since);
      const { lines, redaction } = planned(() => plan(unread));
      const restarted =
        redaction !== undefined && (await this.redactRows(redaction, unread.cursor.row, toList));
      const generation = unread.cursor.generation + (restarted ? 1 : 0);
      if (restarted)
        await Promise.all([this.meta.put(generation, "generation"), this.db.table("cache").clear()]);
      if (lines.length === 0) return { cursor: { ...unread.cursor, generation }, restarted };
      const last = await this.append(unread.cursor.row, lines, job);
      return { cursor: { generation, row: last.key, length: last.lines.length }, restarted };
    };
    return this.guarded(async () => {
      const written = await this.db.transaction(
        "rw",
        [this.rows, this.meta, this.db.table("cache")],
        transact,
      );
      this.generation = written.cursor.generation;
      // Apart from the erasure, which must not fail for lack of room.
      if (toList.length > 0) this.rowIds.list(toList).catch(() => {});
      return written;
    });
  }

  async checkpoint(): ReturnType<Store["checkpoint"]> {
    const kept = await this.cache.get<KeptCheckpoint>(CHECKPOINT);
    if (!kept) return undefined;
    const { blob, cursor } = kept;
    // Rows are numbered from 1 on. A damaged store may have lost some, which sync must then fetch again.
    const [buffer, rows, last] = await Promise.all([
      blob.arrayBuffer(),
      this.guarded(() => this.rows.where("key").belowOrEqual(cursor.row).primaryKeys()),
      this.guarded(() => this.rows.get(cursor.row)),
    ]);
    const isWhole = rows.length === cursor.row && (last?.lines.length ?? 0) >= cursor.length;
    if (isWhole) return { bytes: new Uint8Array(buffer), cursor };
    // It would seem whole again once other lines have taken the lost rows' keys.
    await this.cache.delete(CHECKPOINT);
    return undefined;
  }

  /** A Blob lies in a side file, which is read at once. If a disk cleaner deletes it, the log is folded anew. */
  async keepCheckpoint(parts: Uint8Array[], cursor: Cursor): Promise<void> {
    const kept: KeptCheckpoint = { blob: new Blob(parts as BlobPart[]), cursor };
    await this.setCached(CHECKPOINT, kept, cursor.generation);
  }

  private async unread(since: Cursor, most = Number.POSITIVE_INFINITY): Promise<Unread> {
    const [generation = 0, from] = await Promise.all([
      this.meta.get("generation"),
      this.rowsFrom(since.row, most),
    ]);
    const restarted = generation !== since.generation;
    this.generation = generation;
    const rows = restarted && since.row > 0 ? await this.rowsFrom(0, most) : from;
    const chunks = rows.map(({ key, lines }) =>
      !restarted && key === since.row ? lines.slice(since.length) : lines,
    );
    const last = rows.at(-1);
    const cursor = { generation, row: last?.key ?? 0, length: last?.lines.length ?? 0 };
    const lastRow = rows.length < most ? cursor.row : ((await this.rows.toCollection().lastKey()) as number);
    return { chunks: chunks.filter((chunk) => chunk !== ""), restarted, cursor, lastRow };
  }

  /** In batches: one answer with a million notes would be held twice over. */
  private async rowsFrom(key: number, most = Number.POSITIVE_INFINITY): Promise<Row[]> {
    const rows: Row[] = [];
    for (let more = true; more; ) {
      const next = rows.length === 0 ? key : rows[rows.length - 1].key + 1;
      const batch = await this.rows
        .where("key")
        .aboveOrEqual(next)
        .limit(Math.min(most, ROWS_AT_ONCE))
        .toArray();
      rows.push(...batch);
      more = batch.length === ROWS_AT_ONCE;
    }
    return rows;
  }

  /** Adds to `toList` the rows that the next erasure need not read. */
  private async redactRows({ ids, redact }: Redaction, last: number, toList: Row[]): Promise<boolean> {
    const { unlisted, naming } = await this.rowIds.suspects(ids, last);
    const read = async (keys: number[]): Promise<Row[]> =>
      (await this.rows.bulkGet(keys)).filter((row) => row !== undefined);
    const [unknown, known] = await Promise.all([read(unlisted), read(naming)]);
    for (const row of unknown) if (row.key < last) toList.push(row);
    const changed = [...unknown, ...known].flatMap(({ key, lines }) => {
      const redacted = redactRow(lines, redact);
      return redacted === lines ? [] : [{ key, lines: redacted }];
    });
    await this.rows.bulkPut(changed);
    return changed.length > 0;
  }

  /** Each batch is packed while the browser stores the one before. */
  private async append(lastKey: number, lines: readonly string[], job: Job): Promise<Row> {
    let last: Row = { key: lastKey, lines: "" };
    let storing: Promise<unknown> | undefined;
    for (let done = 0; done < lines.length; done += LINES_AT_ONCE) {
      const packed = packRows(lines.slice(done, done + LINES_AT_ONCE));
      const open = done === 0 && packed.length === 1 ? await this.rows.get(lastKey) : undefined;
      const rows =
        open && fitsOpenRow(open.lines, packed[0])
          ? [{ key: lastKey, lines: open.lines + packed[0] }]
          : packed.map((row, i) => ({ key: last.key + 1 + i, lines: row }));
      if (storing) await storing;
      stopIfCancelled(job);
      job.progress("Saving", done, lines.length);
      const closed = done + LINES_AT_ONCE < lines.length ? rows : rows.slice(0, -1);
      storing = Promise.all([this.rows.bulkPut(rows), closed.length > 0 && this.rowIds.list(closed)]);
      last = rows[rows.length - 1];
    }
    await Promise.all([storing, this.rowIds.unlist(last.key)]);
    stopIfCancelled(job);
    return last;
  }

  /** A value computed before another tab erased a note may hold its text, and is dropped. */
  private setCached(key: string, value: unknown, known = this.generation): Promise<void> {
    const cache = this.db.table("cache");
    const transact = async (): Promise<void> => {
      const generation = (await this.meta.get("generation")) ?? 0;
      if (generation === (known ?? generation)) await cache.put(value, key);
    };
    return this.guarded(() => this.db.transaction("rw", [this.meta, cache], transact));
  }

  private keyValues(name: string): KeyValues {
    const table = this.db.table(name);
    return {
      get: (key) => this.guarded(() => table.get(key)),
      set: (key, value) => this.guarded(async () => void (await table.put(value, key))),
      delete: (key) => this.guarded(() => table.delete(key)),
      keys: (prefix) =>
        this.guarded(() => table.where(":id").startsWith(prefix).primaryKeys() as Promise<string[]>),
    };
  }

  /** Opens the database when it is not open: iOS drops connections. */
  private async guarded<T>(work: () => Promise<T>): Promise<T> {
    try {
      if (!this.outdated && !this.db.isOpen()) {
        await this.db.open();
        // Dexie opens a newer database without complaint, and counts versions in tens.
        if (this.db.backendDB().version >= (SCHEMA_VERSION + 1) * 10) this.retire();
      }
      if (this.outdated) throw reloadNeeded();
      return await work();
    } catch (error) {
      if (error instanceof PlanFailure) throw error.cause;
      if (isRefusal(error)) throw error;
      if (this.outdated || hasName(error, "VersionError")) throw reloadNeeded();
      if (hasName(error, "QuotaExceededError")) {
        throw refusal(
          "StorageFull",
          "The browser's storage is full, so nothing was saved. Export your log, free some disk space, and try again.",
        );
      }
      this.db.close({ disableAutoOpen: true });
      throw refusal(
        "StorageUnavailable",
        `The browser's storage (IndexedDB) did not answer: ${(error as Error).message}. Nothing was saved. Try again; if it stays so, leave private browsing or allow this site to store data.`,
      );
    }
  }

  private retire(): void {
    this.outdated = true;
    this.db.close({ disableAutoOpen: true });
    this.onOutdated();
  }
}

/** Carries the caller's own error through the transaction, so that it is not taken for the storage's. */
class PlanFailure extends Error {}

function planned(plan: () => Write): Write {
  try {
    return plan();
  } catch (cause) {
    throw new PlanFailure("The plan failed", { cause });
  }
}

/** A quota error may arrive as the `inner` of an AbortError, or among a bulk write's failures. */
function hasName(error: unknown, wanted: string): boolean {
  if (!error) return false;
  const { name, inner, failures = [] } = error as { name?: string; inner?: unknown; failures?: unknown[] };
  return name === wanted || [inner, ...failures].some((cause) => hasName(cause, wanted));
}

function reloadNeeded(): Error {
  return refusal(
    "ReloadNeeded",
    "The notebook was upgraded or cleared from another tab. Reload this page to go on.",
  );
}
