import type { JSX } from "preact";
import type { RemoteSettings } from "../../worker/sync/settings.ts";
import { Button } from "../ui/Button.tsx";
import type { Choosing } from "../ui/Choice.tsx";

type Type = RemoteSettings["type"];

const PLACES: [Type, name: string, reach: string][] = [
  ["folder", "A folder in Dropbox or iCloud", "Computers with Chrome or Edge. It does not work on a phone."],
  ["webdav", "Nextcloud", "Or any other WebDAV server. Phones and computers."],
  ["s3", "S3", "Amazon, Cloudflare R2, Backblaze or your own. Phones and computers."],
];

export function PlaceChoice({ value, onChange }: Pick<Choosing<Type>, "value" | "onChange">): JSX.Element {
  return (
    <fieldset class="sync-places">
      <legend>What do you have?</legend>
      {PLACES.map(([type, name, reach]) => (
        <Button key={type} aria-pressed={type === value} onClick={() => onChange(type)}>
          <strong>{name}</strong> <small>{reach}</small>
        </Button>
      ))}
    </fieldset>
  );
}
