/** The names that a refused call's Error may carry. Scripts rely on them: add, never rename. */
export const REFUSALS = [
  "InvalidInput",
  "NotFound",
  "Timeout",
  "Cancelled",
  "StorageFull",
  "StorageUnavailable",
  "ReloadNeeded",
  "RemoteFailed",
  "WrongPassphrase",
] as const;

export type RefusalName = (typeof REFUSALS)[number];

/** The message names the cause and the next step. Comlink passes on only name, message and stack. */
export function refusal(name: RefusalName, message: string): Error {
  const error = new Error(message);
  error.name = name;
  return error;
}

export function isRefusal(error: unknown, name?: RefusalName): error is Error {
  if (!(error instanceof Error)) return false;
  return name ? error.name === name : REFUSALS.includes(error.name as RefusalName);
}

export function invalid(message: string): Error {
  return refusal("InvalidInput", message);
}
