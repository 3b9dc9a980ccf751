/** A day is the person's own: it starts at their midnight. Days are spelled 2026-03-09, and sort as text. */
import { DAY, formatTime, MINUTE, parseTime } from "./time.ts";

export interface Zone {
  /** Minutes east of UTC at that instant. */
  offsetAt(millis: number): number;
}

export const UTC: Zone = { offsetAt: () => 0 };

export const systemZone: Zone = {
  offsetAt: (millis) => -Math.round(new Date(millis).getTimezoneOffset()),
};

export function dayAt(millis: number, zone: Zone): string {
  return formatTime(millis, zone.offsetAt(millis)).slice(0, 10);
}

export function today(clock: Zone & { now(): number }): string {
  return dayAt(clock.now(), clock);
}

export function startOfDay(day: string, zone: Zone): number {
  return midnight(parseTime(day), zone);
}

/** The first instant of the next day. */
export function endOfDay(day: string, zone: Zone): number {
  return midnight(parseTime(day) + DAY, zone);
}

/** A change of the clocks may skip midnight or repeat it, so the offsets before and after are both tried. */
function midnight(inUtc: number, zone: Zone): number {
  const tried = [inUtc - DAY, inUtc + DAY].map((near) => inUtc - zone.offsetAt(near) * MINUTE);
  return Math.min(...tried.filter((time) => time + zone.offsetAt(time) * MINUTE >= inUtc));
}
