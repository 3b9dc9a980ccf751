import type { JSX } from "preact";
import { useQuery } from "../notebook/useQuery.ts";
import { Button } from "../ui/Button.tsx";
import { toast } from "../ui/toast.ts";
import { isEvictedWhenIdle } from "./browser.ts";
import { checkPersistence, isPersistent } from "./state.ts";

export function StorageSection(): JSX.Element {
  const { data: estimate } = useQuery(async () => navigator.storage?.estimate?.(), []);
  const ask = async (): Promise<void> =>
    toast(
      (await checkPersistence("persist"))
        ? "The browser will keep your notes."
        : "The browser said no. It often agrees once Carryover is installed or bookmarked.",
    );
  return (
    <section class="card stack" aria-labelledby="storage-title">
      <h2 id="storage-title">This browser’s storage</h2>
      <dl class="sync-facts">
        <dt>Persistent storage</dt>
        <dd>
          {isPersistent.value
            ? "Granted: the browser keeps your notes until you clear this site’s data"
            : "Not granted: the browser may delete your notes when space runs low"}
        </dd>
        {estimate?.quota && (
          <>
            <dt>In use</dt>
            <dd>
              {formatSize(estimate.usage ?? 0)} of {formatSize(estimate.quota)}
            </dd>
          </>
        )}
      </dl>
      {!isPersistent.value && <Button label="Ask the browser to keep my notes" onClick={ask} />}
      <p class={isEvictedWhenIdle() ? "notice warning" : "muted small"}>
        Safari, and every browser on an iPhone or iPad, deletes a site’s storage after seven days of use
        without a visit. An app on the Home Screen or in the Dock is exempt, but has storage of its own:
        install first, then pair it or restore a backup there.
      </p>
    </section>
  );
}

function formatSize(bytes: number): string {
  const [unit, size] =
    bytes >= 1e9 ? ["gigabyte", 1e9] : bytes >= 1e6 ? ["megabyte", 1e6] : ["kilobyte", 1e3];
  return (bytes / size).toLocaleString("en", { style: "unit", unit, maximumFractionDigits: 1 });
}
