import { refusal } from "../../../refusal.ts";
import { codeOf, isForbidden, isFull } from "../disk.ts";

/** Turns the system's errors into refusals that name the cause and the next step. Others pass as they are. */
export function explained<T>(home: string, work: () => T, outcome = "Nothing was changed."): T {
  try {
    return work();
  } catch (error) {
    const { syscall, path = home } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    if (isFull(error))
      throw refusal(
        "StorageFull",
        `The disk that holds ${home} is full. ${outcome} Free some space, and try again.`,
      );
    const [cause, step] = isForbidden(error)
      ? [
          `${home} is read-only here, or belongs to another user`,
          "Allow this program to read and write that folder; in an agent's sandbox, add it to the writable folders (sandbox_workspace_write.writable_roots in Codex, additionalReadwritePaths in Cursor)",
        ]
      : ["ENOTDIR", "EEXIST"].includes(codeOf(error) ?? "")
        ? [`A file stands where the folder ${path} should be`, "Move that file away"]
        : [`${path} could not be used (${codeOf(error)})`, "Check the disk"];
    throw refusal("StorageUnavailable", `${cause}. ${outcome} ${step}.`);
  }
}
