import type { JSX } from "preact";
import type { Credential, GivenSettings } from "../../worker/sync/settings.ts";
import { useAction } from "../notebook/useAction.ts";
import { Icon } from "../ui/Icon.tsx";
import { Field } from "./Field.tsx";
import { canPickFolders, nameOf, pickFolder } from "./folders.ts";

interface Props {
  entered: GivenSettings;
  onChange: (patch: Partial<GivenSettings>) => void;
}

export function RemoteFields({ entered, onChange }: Props): JSX.Element {
  const bound = (name: Credential | "url"): { value: string; onInput: (value: string) => void } => ({
    value: entered[name] ?? "",
    onInput: (value) => onChange({ [name]: value }),
  });
  if (entered.type === "folder") return <FolderField entered={entered} onChange={onChange} />;
  const cors = `The server must allow ${location.origin} in its CORS settings.`;
  if (entered.type === "webdav") {
    return (
      <>
        <Field
          label="Address"
          placeholder="https://dav.example.org/carryover"
          hint={`The folder is made if it is missing. ${cors}`}
          required
          {...bound("url")}
        />
        <div class="columns">
          <Field label="User name" {...bound("username")} />
          <Field label="Password" secret {...bound("password")} />
        </div>
      </>
    );
  }
  return (
    <>
      <Field
        label="Address"
        placeholder="https://s3.example.org/bucket/carryover"
        hint={`The endpoint, an existing bucket, and a folder if you like. ${cors}`}
        required
        {...bound("url")}
      />
      <div class="columns">
        <Field label="Access key" required {...bound("accessKeyId")} />
        <Field label="Secret key" required secret {...bound("secretAccessKey")} />
        <Field label="Region" placeholder="Taken from the address" {...bound("region")} />
      </div>
    </>
  );
}

function FolderField({ entered: { handle }, onChange }: Props): JSX.Element {
  const pick = useAction(async () => onChange({ handle: (await pickFolder("sync")) ?? handle }));
  if (!canPickFolders()) {
    return (
      <p class="notice">
        This browser cannot use a folder. Chrome and Edge on a computer can; here, choose WebDAV or S3.
      </p>
    );
  }
  return (
    <div class="stack tight">
      <div class="row">
        <button type="button" onClick={() => pick.run()}>
          <Icon name="folder" /> {handle ? "Choose another folder…" : "Choose a folder…"}
        </button>
        {handle && <strong dir="auto">{nameOf(handle)}</strong>}
      </div>
      <small class="muted">
        One that Dropbox, iCloud Drive or Syncthing keeps in step. Choose the same on each computer. Other
        files in it are left alone.
      </small>
    </div>
  );
}
