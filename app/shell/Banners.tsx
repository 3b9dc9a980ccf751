import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { FormerLink } from "../../worker/api/agents.ts";
import { isSample, notebook } from "../notebook/bridge.ts";
import { health, openNotebook } from "../notebook/health.ts";
import { reloadIntoLatest, updateIsReady } from "../pwa/update.ts";
import { Button } from "../ui/Button.tsx";
import { formatDay } from "../ui/format.ts";
import { lazy } from "../ui/lazy.tsx";
import { Progress } from "../ui/Progress.tsx";
import { openOverlay } from "./overlay.ts";
import { asOfDay, returnToPresent } from "./scope.ts";

const SyncNotice = lazy(async () => (await import("../sync/SyncStatus.tsx")).SyncNotice);
const FormerFolder = lazy(async () => (await import("../reply/FormerFolder.tsx")).FormerFolder);

/** Whatever makes this view differ from one's own notebook, now. */
export function Banners(): JSX.Element {
  return (
    <div class="banners" aria-live="polite">
      <HealthBanner />
      {updateIsReady.value && health.value.state !== "outdated" && (
        <div class="notice accent row">
          <p>A new version is ready. Your drafts are kept.</p>
          <Button label="Update" onClick={reloadIntoLatest} />
          <Button label="Later" class="quiet" onClick={() => (updateIsReady.value = false)} />
        </div>
      )}
      {!isSample && <SyncNotice />}
      {health.value.state === "open" && <FormerFolders />}
      {isSample && (
        <div class="notice accent row">
          <p>Changes here are not kept.</p>
          <a href={location.pathname}>Leave the sample</a>
        </div>
      )}
      {asOfDay.value && (
        <div class="notice warning row">
          <p>
            You are looking at your memory as of <strong>{formatDay(asOfDay.value)}</strong>.
          </p>
          <Button label="Another day" onClick={() => openOverlay("asOf")} />
          <Button label="Back to today" onClick={returnToPresent} />
        </div>
      )}
    </div>
  );
}

function FormerFolders(): JSX.Element[] {
  const [links, setLinks] = useState<FormerLink[]>([]);
  // After a failure, the next start asks again.
  const ask = (): void => void notebook.formerFolders().then(setLinks, () => {});
  useEffect(ask, []);
  return links.map((link) => <FormerFolder key={link.id} link={link} onChange={ask} />);
}

function HealthBanner(): JSX.Element | null {
  const now = health.value;
  if (now.state === "outdated") {
    return (
      <div class="notice danger row" role="alert">
        <p>
          The notebook was upgraded or cleared in another tab, so this tab has stopped saving. Your drafts are
          kept.
        </p>
        <Button label="Reload" onClick={reloadIntoLatest} />
      </div>
    );
  }
  if (now.state === "failed") {
    return (
      <div class="notice danger row" role="alert">
        <p>
          <strong>The notebook cannot be opened.</strong> {now.message}
        </p>
        <Button label="Try again" onClick={openNotebook} />
      </div>
    );
  }
  if (now.state === "open" || !now.progress) return null;
  return (
    <div class="notice opening">
      <Progress job={{ busy: true, progress: now.progress }} />
    </div>
  );
}
