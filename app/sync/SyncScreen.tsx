import "./status.css";
import "./sync.css";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { isSample } from "../notebook/bridge.ts";
import { Busy } from "../ui/Busy.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Screen } from "../ui/Screen.tsx";
import { BackupSection } from "./BackupSection.tsx";
import { HomeSection } from "./HomeSection.tsx";
import { RemoteSection } from "./RemoteSection.tsx";
import { StorageSection } from "./StorageSection.tsx";
import { checkPersistence, refreshStatus, statusError, syncStatus } from "./state.ts";

export default function SyncScreen(): JSX.Element {
  return (
    <Screen
      title="Sync and backup"
      lead="Keep one memory on all your devices, and a copy outside this browser."
    >
      {isSample ? (
        <Empty icon="sync" title="The sample is never synced">
          <p>Leave the sample to sync or back up your own notes.</p>
        </Empty>
      ) : (
        <Sections />
      )}
    </Screen>
  );
}

function Sections(): JSX.Element {
  useEffect(() => {
    refreshStatus();
    checkPersistence("persisted");
  }, []);
  const status = syncStatus.value;
  return (
    <>
      <Failure error={statusError.value} retry={refreshStatus} />
      {!status && !statusError.value && <Busy />}
      {status && (
        <>
          <HomeSection home={status.home} />
          <RemoteSection remote={status.remote} />
          <BackupSection status={status} />
          <StorageSection />
        </>
      )}
    </>
  );
}
