import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Copyable } from "../../worker/context/preview.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { Button } from "../ui/Button.tsx";
import { copyText } from "../ui/clipboard.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { toast } from "../ui/toast.ts";
import { rememberCopiedProject } from "./request.ts";
import { SecretList } from "./SecretList.tsx";

export interface Copier {
  /** Call it inside the click. It asks afresh, since what is on the screen may be a moment old. */
  copy(ask: () => Promise<Copyable>, done: string): Promise<void>;
  /** For a click that also leaves the page, and so cannot wait. It does not ask about secrets. */
  copyAtOnce(copyable: Copyable, done: string): Promise<void>;
  busy: boolean;
  /** Render it: it asks before a password or a key is copied. */
  dialog: JSX.Element | undefined;
}

/** Copies a text for an agent, and records the hand-off. */
export function useCopy(): Copier {
  const [held, setHeld] = useState<{ copyable: Copyable; done: string }>();

  async function finish(copyable: Copyable, done: string): Promise<void> {
    setHeld(undefined);
    if (copyable.handed.kind === "context") rememberCopiedProject(copyable.handed.project);
    await notebook.recordCopy(copyable.handed);
    toast(done);
  }

  const copy = useAction(async (ask: () => Promise<Copyable>, done: string) => {
    const asked = ask();
    const harmless = asked.then(({ text, secrets }) => (secrets.length > 0 ? Promise.reject(secrets) : text));
    const copied = copyText(harmless);
    copied.catch(() => {});
    const copyable = await asked;
    if (copyable.secrets.length > 0) return setHeld({ copyable, done });
    await copied;
    await finish(copyable, done);
  });

  const copyAnyway = useAction(async (copyable: Copyable, done: string) => {
    await copyText(copyable.text);
    await finish(copyable, done);
  });

  const close = (): void => setHeld(undefined);
  const dialog = held && (
    <Dialog title="This may hold a password or a key" onClose={close}>
      <p>Nothing is copied yet. What you paste into a chat cannot be taken back.</p>
      <SecretList secrets={held.copyable.secrets} onHidden={close} />
      <div class="row end">
        <Button label="Copy anyway" class="danger" onClick={() => copyAnyway.run(held.copyable, held.done)} />
        <Button label="Cancel" class="primary" autofocus onClick={close} />
      </div>
    </Dialog>
  );
  return { copy: copy.run, copyAtOnce: copyAnyway.run, busy: copy.busy, dialog };
}
