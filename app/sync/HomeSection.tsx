import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { HomeStatus } from "../../worker/sync/home/paired-home.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { route, setParams } from "../shell/router.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { plural } from "../ui/format.ts";
import { toast, toastUndo } from "../ui/toast.ts";
import { homeHeadline } from "./headline.ts";

interface Offer {
  token: string;
  place: string;
}

/** The folder in which the command keeps the agents' notes. Nothing shows until its link was opened. */
export function HomeSection({ home }: { home?: HomeStatus }): JSX.Element {
  const [offer, setOffer] = useState<Offer>();
  const follow = useAction(
    async (token: string) => {
      const { place, isPaired } = await notebook.homeAt(token);
      if (isPaired) toast("This browser is already paired with your agents.");
      else setOffer({ token, place });
    },
    { inline: true },
  );
  const token = route.value.params.get("home");
  useEffect(() => {
    if (token === null) return;
    follow.run(token);
    // It opens every note, and must not stay in the address bar or come back with Back.
    setParams({ home: null });
  }, [token]);
  return (
    <>
      <Failure error={follow.error} />
      {home && (home.isPaired ? <PairedCard home={home} /> : <FormerHome home={home} />)}
      {offer && <OfferDialog offer={offer} onClose={() => setOffer(undefined)} />}
    </>
  );
}

function PairedCard({ home }: { home: HomeStatus }): JSX.Element {
  const { text, tone } = homeHeadline(home);
  const unpair = async (): Promise<void> => {
    const token = await notebook.pairHome(null);
    toastUndo(
      "Unpaired from your agents. They keep the notes as they are now, whatever you change here.",
      () => notebook.pairHome(token),
      { redo: () => notebook.pairHome(null) },
    );
  };
  return (
    <section class="card stack" aria-labelledby="home-title">
      <h2 id="home-title">Your agents on this computer</h2>
      <p class="sync-headline row" data-tone={tone}>
        {text}
      </p>
      {home.failure && <p class="notice warning">{home.failure.message}</p>}
      {home.unreadable.length > 0 && (
        <p class="notice warning">
          {plural(home.unreadable.length, "file")} in their folder cannot be read. Run{" "}
          <code>carryover status</code> to see what to do.
        </p>
      )}
      <dl class="sync-facts">
        <dt>Their folder</dt>
        <dd dir="auto">{home.place}</dd>
        <dt>Waiting</dt>
        <dd>{home.waiting > 0 ? `${plural(home.waiting, "change")} to send` : "Nothing"}</dd>
      </dl>
      <div class="row">
        <Button label="Unpair" run={unpair} />
      </div>
    </section>
  );
}

function FormerHome({ home }: { home: HomeStatus }): JSX.Element {
  return (
    <div class={`notice stack tight ${home.unfinished ? "warning" : ""}`}>
      <p>
        Your agents still get the notes in <code class="path">{home.place}</code> as they were when you
        unpaired. What you correct, hide, retract or erase here reaches them once you pair again: run{" "}
        <code>carryover</code>, and open its link.
      </p>
      <div class="row">
        <Button label="No agent uses that folder" run={() => notebook.pairHome(null)} />
      </div>
    </div>
  );
}

function OfferDialog({ offer, onClose }: { offer: Offer; onClose: () => void }): JSX.Element {
  const pair = async (): Promise<void> => {
    await notebook.pairHome(offer.token);
    onClose();
    toast("Paired. This browser and your agents now share their notes.");
  };
  return (
    <FormDialog
      title="Pair this browser with your agents?"
      action="Pair"
      cancel="Not now"
      onSubmit={pair}
      onClose={onClose}
    >
      <p class="small">
        Your agents keep their notes in <code class="path">{offer.place}</code>. Once paired, that folder and
        this browser hold the same notes, and what you erase in one goes from the other.
      </p>
      <p class="small">
        Private notes are copied there too. Carryover gives them to no agent, but any program that you run can
        read the folder.
      </p>
    </FormDialog>
  );
}
