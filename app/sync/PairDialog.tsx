import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { pairingLink, type ServerSettings } from "../../worker/sync/pairing-link.ts";
import { Button } from "../ui/Button.tsx";
import { copyText } from "../ui/clipboard.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Tick } from "../ui/Tick.tsx";
import { toast } from "../ui/toast.ts";
import { QrCode } from "./QrCode.tsx";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

type Props = { settings: ServerSettings; onClose: () => void };

export function PairDialog({ settings, onClose }: Props): JSX.Element {
  const [withPassphrase, setWithPassphrase] = useState(false);
  const link = pairingLink(location.origin + location.pathname, settings, withPassphrase);
  const copy = (): Promise<void> => copyText(link).then(() => toast("Link copied."));
  return (
    <Dialog title="Pair another device" onClose={onClose}>
      <p class="small">
        Scan this with the other device, or open the link there. It holds the server’s password, so keep it to
        yourself.
      </p>
      <QrCode text={link} />
      <div class="row">
        <input
          class="grow"
          aria-label="Pairing link"
          readOnly
          value={link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <Button icon="copy" label="Copy link" run={copy} />
      </div>
      {settings.passphrase && (
        <Tick checked={withPassphrase} onChange={setWithPassphrase}>
          Put the passphrase in the link too
        </Tick>
      )}
      {LOOPBACK.test(location.hostname) && (
        <p class="notice">
          Carryover runs at {location.host}, which only this computer reaches. Open Carryover on the other
          device, and paste the link under Sync. A phone needs the app at an https address.
        </p>
      )}
      {LOOPBACK.test(new URL(settings.url).hostname) && (
        <p class="notice warning">
          The server’s address works only on this computer. On the other device, change it to one that it can
          reach.
        </p>
      )}
    </Dialog>
  );
}
