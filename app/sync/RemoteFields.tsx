import type { JSX } from "preact";
import { type Credential, type GivenSettings, warningFor } from "../../worker/sync/settings.ts";
import { Button } from "../ui/Button.tsx";
import type { FieldProps } from "../ui/Field.tsx";
import { ExactField } from "./ExactField.tsx";
import { nameOf, pickFolder } from "./folders.ts";

interface Props {
  entered: GivenSettings;
  onChange: (patch: Partial<GivenSettings>) => void;
}

export function RemoteFields({ entered, onChange }: Props): JSX.Element {
  const bound = (name: Credential | "url"): Pick<FieldProps, "value" | "onText"> => ({
    value: entered[name] ?? "",
    onText: (value) => onChange({ [name]: value }),
  });
  if (entered.type === "folder") return <FolderField entered={entered} onChange={onChange} />;
  const warning = warningFor(entered.url ?? "");
  const cors = `The server must let this app in: allow ${location.origin} in its CORS settings`;
  if (entered.type === "webdav") {
    return (
      <>
        <ExactField
          label="Address"
          placeholder="https://cloud.example.org/remote.php/dav/files/you/Carryover"
          hint={`Nextcloud shows it in its Files settings, under WebDAV. Add a folder’s name to it. ${cors}, which in Nextcloud takes the app WebAppPassword.`}
          required
          {...bound("url")}
        />
        <div class="columns">
          <ExactField label="User name" {...bound("username")} />
          <ExactField label="Password" secret {...bound("password")} />
        </div>
      </>
    );
  }
  return (
    <>
      <ExactField
        label="Address"
        placeholder="https://s3.example.org/bucket/carryover"
        hint={`Your provider’s address, then a bucket that you have made, then a folder if you like. ${cors}.`}
        required
        {...bound("url")}
      />
      {warning && <p class="notice warning">{warning}</p>}
      <div class="columns">
        <ExactField label="Access key" required {...bound("accessKeyId")} />
        <ExactField label="Secret key" required secret {...bound("secretAccessKey")} />
        <ExactField label="Region" placeholder="Taken from the address" {...bound("region")} />
      </div>
    </>
  );
}

function FolderField({ entered: { handle }, onChange }: Props): JSX.Element {
  const pick = async (): Promise<void> => onChange({ handle: (await pickFolder("sync")) ?? handle });
  return (
    <div class="stack tight">
      <div class="row">
        <Button icon="folder" label={handle ? "Choose another folder…" : "Choose a folder…"} run={pick} />
        {handle && <strong dir="auto">{nameOf(handle)}</strong>}
      </div>
      <small class="muted">
        One that Dropbox, iCloud Drive or Syncthing keeps in step. Choose the same on each computer. Other
        files in it are left alone.
      </small>
    </div>
  );
}
