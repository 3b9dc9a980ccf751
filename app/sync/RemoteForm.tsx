import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Findings } from "../../worker/sync/connection.ts";
import type { GivenSettings } from "../../worker/sync/settings.ts";
import { notebook } from "../notebook/bridge.ts";
import { useJob } from "../notebook/useJob.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { Progress } from "../ui/Progress.tsx";
import { toastUndo } from "../ui/toast.ts";
import { ExactField } from "./ExactField.tsx";
import { canPickFolders } from "./folders.ts";
import { PlaceChoice } from "./PlaceChoice.tsx";
import { RemoteFields } from "./RemoteFields.tsx";

interface Props {
  /** Without a type, the form first asks what the person has. */
  initial: Partial<GivenSettings> & { encrypted?: boolean };
  /** It was connected, or the person gave up. */
  onDone: () => void;
  canCancel: boolean;
}

export function RemoteForm({ initial, onDone, canCancel }: Props): JSX.Element {
  const [entered, setEntered] = useState(initial as GivenSettings);
  const [findings, setFindings] = useState<Findings>();
  /** Undefined until it turns out that the passphrase is a new one, which a slip would lock for good. */
  const [repeated, setRepeated] = useState<string>();
  const job = useJob();
  const { passphrase = "" } = entered;
  const change = (patch: Partial<GivenSettings>): void => {
    setEntered({ ...entered, ...patch });
    setFindings(undefined);
  };

  const test = async (): Promise<void> => {
    setFindings(undefined);
    setFindings(await job.run((name) => notebook.testRemote(entered, { job: name })));
  };
  const connect = async (name: string): Promise<void> => {
    setFindings(undefined);
    const isUnproven = passphrase !== "" && passphrase !== initial.passphrase && passphrase !== repeated;
    if (isUnproven && !(await notebook.testRemote(entered, { job: name })).encrypted) {
      if (repeated === undefined) return setRepeated("");
      throw new Error("The two passphrases differ. Type the same one twice.");
    }
    const before = await notebook.remoteSettings();
    await notebook.connectRemote(entered, { job: name });
    toastUndo("Connected. Sync now runs by itself.", () =>
      before ? notebook.connectRemote(before) : notebook.disconnectRemote(),
    );
    onDone();
  };

  const choice = <PlaceChoice value={entered.type} onChange={(type) => change({ type })} />;
  if (!entered.type || (entered.type === "folder" && !canPickFolders())) {
    return (
      <form class="stack">
        {choice}
        {entered.type && (
          <p class="notice">
            This browser cannot use a folder. Chrome and Edge on a computer can. Here, choose Nextcloud or S3,
            or carry your notes over with a backup.
          </p>
        )}
      </form>
    );
  }
  return (
    <form class="stack" onSubmit={() => job.busy || job.run(connect)}>
      {choice}
      <RemoteFields entered={entered} onChange={change} />
      <ExactField
        label={initial.encrypted ? "Passphrase" : "Passphrase (optional)"}
        hint={
          initial.encrypted
            ? "The notes there are encrypted. Enter the passphrase that your other device uses."
            : "Encrypts your notes before they leave this device. Without it, whoever can open that storage can read them."
        }
        secret
        required={initial.encrypted}
        value={passphrase}
        onText={(value) => change({ passphrase: value })}
      />
      {passphrase !== "" && repeated !== undefined && (
        <div class="stack tight" ref={focusOnce}>
          <ExactField
            label="Repeat the passphrase"
            hint="It will encrypt your notes there from now on. Nobody can reset it, so write it down."
            secret
            required
            value={repeated}
            onText={setRepeated}
          />
        </div>
      )}
      <div role="status" class="findings">
        {findings && <p class="notice accent">{describe(findings, passphrase !== "")}</p>}
      </div>
      <Failure error={job.error} />
      <Progress job={job} label="Testing the connection" />
      <div class="row">
        <Button label="Connect" type="submit" class="primary" />
        <Button label="Test connection" onClick={() => job.busy || test()} />
        {canCancel && !job.busy && <Button label="Cancel" class="quiet" onClick={onDone} />}
      </div>
    </form>
  );
}

/** One function for all renders, so that Preact calls it only when the element appears. */
function focusOnce(box: HTMLElement | null): void {
  box?.querySelector("input")?.focus();
}

function describe({ segments, others, encrypted }: Findings, hasPassphrase: boolean): string {
  return [
    "The connection works.",
    segments === 0
      ? "No Carryover notes are there yet."
      : `Carryover has ${plural(segments, "file")} there, which will be merged with this device’s notes.`,
    encrypted && "The passphrase is right.",
    !encrypted && hasPassphrase && segments > 0 && "They are plain text now, and will be encrypted.",
    others > 0 && `${plural(others, "other file")} will be left alone.`,
  ]
    .filter(Boolean)
    .join(" ");
}
