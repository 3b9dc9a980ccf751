import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { syncStatus } from "../sync/state.ts";
import { Copyable } from "./Copyable.tsx";

/** How the notes of this page reach the agents. The command's link opens the command's address, and no other. */
export function PairingStep(): JSX.Element {
  const { protocol, hostname, port, pathname } = location;
  const couldBeServed =
    protocol === "http:" && /^(127\.0\.0\.1|localhost)$/.test(hostname) && pathname === "/";
  const [isServed, setServed] = useState(couldBeServed);
  useEffect(() => {
    if (!couldBeServed) return;
    // The command wants a token here. No answer means that it is not running just now.
    fetch("/home/place", { cache: "no-store" }).then(
      ({ status }) => setServed(status === 401),
      () => {},
    );
  }, []);
  if (syncStatus.value?.home?.isPaired)
    return (
      <>
        This browser is paired with your agents. See their work under <a href="#/review">Review</a>.
      </>
    );
  const flags =
    (hostname === "localhost" ? " --host localhost" : "") + (port === "4747" ? "" : ` --port ${port || 80}`);
  if (isServed)
    return (
      <>
        Run this, and open the link that it prints in this browser. The notes here then reach your agents, and
        theirs show here.
        <Copyable text={`carryover${flags}`} />
      </>
    );
  return (
    <>
      This copy of the app is at {location.host}, so the link that the command prints would open another,
      empty notebook. The notes here reach your agents through sync: <a href="#/sync">set that up</a>, and
      give the command the same folder, or the link from <strong>Pair another device</strong>.
      <Copyable text="carryover sync FOLDER-OR-LINK" />
      To move them once instead, <a href="#/sync?backup">back up</a>, and run{" "}
      <code>carryover import FILE</code>.
    </>
  );
}
