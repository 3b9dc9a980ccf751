export const MINUTE = 60_000;
export const DAY = 86_400_000;

const ISO =
  /^(\d{4})-(\d\d)-(\d\d)(?:T(\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?(?:Z|([+-])(\d\d):?(\d\d)))?$/;
const MONTH_DAYS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
/** Date.UTC reads years below 100 as 19xx; the calendar repeats every 400 years. */
const FOUR_CENTURIES = 146_097 * DAY;

/** Milliseconds of an ISO 8601 instant with an offset, or of a bare date at 00:00Z. NaN for anything else. */
export function parseTime(iso: string): number {
  const m = ISO.exec(iso);
  if (!m) return Number.NaN;
  const [year, month, day] = [+m[1], +m[2], +m[3]];
  const [hour, minute, second] = [+(m[4] ?? 0), +(m[5] ?? 0), +(m[6] ?? 0)];
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const lastDay = month === 2 && !leap ? 28 : MONTH_DAYS[month - 1];
  if (!(day >= 1 && day <= lastDay) || hour > 23 || minute > 59 || second > 59) return Number.NaN;
  if (m[8] && (+m[9] > 23 || +m[10] > 59)) return Number.NaN;
  const millis = m[7] ? +m[7].padEnd(3, "0").slice(0, 3) : 0;
  const offset = m[8] ? (m[8] === "-" ? -1 : 1) * (+m[9] * 60 + +m[10]) : 0;
  return (
    Date.UTC(year + 400, month - 1, day, hour, minute, second, millis) - FOUR_CENTURIES - offset * MINUTE
  );
}

/** `offset` is in minutes east of UTC. */
export function formatTime(millis: number, offset: number): string {
  const local = new Date(millis + offset * MINUTE).toISOString().slice(0, -1);
  if (offset === 0) return `${local}Z`;
  const size = Math.abs(offset);
  return `${local}${offset < 0 ? "-" : "+"}${twoDigits(Math.floor(size / 60))}:${twoDigits(size % 60)}`;
}

/** Of an instant that `parseTime` reads, in minutes east of UTC. */
export function offsetOf(iso: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)$/.exec(iso) ?? [];
  return (sign === "-" ? -1 : 1) * (+hours * 60 + +minutes);
}

export function isBareDate(iso: string): boolean {
  return iso.length === 10;
}

function twoDigits(value: number): string {
  return String(value).padStart(2, "0");
}
