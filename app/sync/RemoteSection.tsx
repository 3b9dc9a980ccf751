import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Pairing, readPairing } from "../../worker/sync/pairing-link.ts";
import type { RemoteStatus } from "../../worker/sync/syncer.ts";
import { useAction } from "../notebook/useAction.ts";
import { useRead } from "../notebook/useRead.ts";
import { route, setParams } from "../shell/router.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { ExactField } from "./ExactField.tsx";
import { RemoteCard } from "./RemoteCard.tsx";
import { RemoteForm } from "./RemoteForm.tsx";

export function RemoteSection({ remote }: { remote?: RemoteStatus }): JSX.Element {
  const saved = useRead("remoteSettings");
  const [isEditing, setEditing] = useState(false);
  const [pairing, setPairing] = useState<Pairing>();
  const takeLink = useAction(async (link: string) => setPairing(readPairing(link)), { inline: true });
  const code = route.value.params.get("pair");
  useEffect(() => {
    if (code === null) return;
    takeLink.run(code);
    // It holds a password, which must not stay in the address bar or come back with Back.
    setParams({ pair: null });
  }, [code]);
  const finish = (): void => {
    setEditing(false);
    setPairing(undefined);
    document.getElementById("remote-title")?.focus();
  };

  const showsForm = !remote || isEditing || pairing;
  const initial = pairing ?? {
    ...saved.data,
    encrypted: remote?.failure?.cause === "passphrase" || undefined,
  };
  return (
    <section class="card stack" aria-labelledby="remote-title">
      <h2 id="remote-title" tabIndex={-1}>
        Sync between devices
      </h2>
      {saved.failure}
      {pairing && (
        <p class="notice accent" role="status">
          These settings came from a pairing link. Connecting sends all your notes to this address
          {saved.data && ", in place of the present one"}, so go on only if you made the link yourself.
        </p>
      )}
      {!remote && !pairing && (
        <p class="muted small">
          Your devices meet in storage that you own. There is no account and no server of ours.
        </p>
      )}
      {remote && !showsForm && (
        <RemoteCard remote={remote} settings={saved.data} onEdit={() => setEditing(true)} />
      )}
      {showsForm && (
        <RemoteForm
          key={JSON.stringify([pairing, isEditing])}
          initial={pairing || isEditing ? initial : {}}
          onDone={finish}
          canCancel={Boolean(remote || pairing)}
        />
      )}
      {showsForm && !pairing && <PastedLink onLink={takeLink.run} />}
      <Failure error={takeLink.error} />
    </section>
  );
}

/** An installed app on an iPhone has its own storage, and a scanned link would open in Safari instead. */
function PastedLink({ onLink }: { onLink: (link: string) => void }): JSX.Element {
  const [link, setLink] = useState("");
  return (
    <details>
      <summary>I have a pairing link</summary>
      <form class="stack tight" onSubmit={() => onLink(link)}>
        <ExactField label="Link from your other device" required value={link} onText={setLink} />
        <Button label="Use the link" type="submit" />
      </form>
    </details>
  );
}
