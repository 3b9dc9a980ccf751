export { type Copyable, copyable } from "../context/preview.ts";
