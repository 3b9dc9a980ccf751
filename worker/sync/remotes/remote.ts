import { isRefusal, refusal } from "../../refusal.ts";

/** Dumb storage: one flat folder of files. testing/conformance.ts holds every kind to this contract. */
export interface Remote {
  /** Files only. A folder that does not exist yet is empty. */
  list(): Promise<RemoteFile[]>;
  /** Null if there is no such file. */
  get(name: string): Promise<Uint8Array | null>;
  /** Makes the folder if need be. When it fails, part of the file may be left. */
  put(name: string, bytes: Uint8Array): Promise<void>;
  /** A missing file is no fault. */
  delete(name: string): Promise<void>;
  /** A notebook is behind it, which commits what is put, and merges and erases by itself. It is only sent what it lacks. */
  tidiesItself?: boolean;
}

export interface RemoteFile {
  name: string;
  size?: number;
  /** An ETag or a time. A change prompts a second reading; nothing else hangs on it. */
  hint?: string;
}

export type Cause =
  | "offline"
  | "unreachable"
  | "cors"
  | "password"
  | "permission"
  | "passphrase"
  | "full"
  | "too-large"
  | "region"
  | "not-a-folder"
  | "clock"
  | "server";

export type Fault = Error & { cause: Cause };

/** The message names the cause and the next step. */
export function fault(cause: Cause, message: string): Fault {
  return Object.assign(refusal(cause === "passphrase" ? "WrongPassphrase" : "RemoteFailed", message), {
    cause,
  });
}

/** A failure as the status shows it. */
export interface Failure {
  /** Absent if the fault lies with this device, such as its full storage. */
  cause?: Cause;
  message: string;
}

export function failureOf(error: unknown): Failure {
  const { message, cause } = error as Fault;
  if (isRefusal(error, "RemoteFailed") || isRefusal(error, "WrongPassphrase")) return { cause, message };
  return { message: isRefusal(error) ? message : `Something went wrong: ${message}. Try again.` };
}
