export { formatDay, messageOf, plural, today } from "./format.ts";
