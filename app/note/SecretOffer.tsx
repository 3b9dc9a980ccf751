import type { JSX } from "preact";
import { useRead } from "../notebook/useRead.ts";
import { Button } from "../ui/Button.tsx";
import { useSettled } from "../ui/useSettled.ts";

/** While a person types: offers to make private what looks like a password or a key. */
export function SecretOffer({ text, onAccept }: { text: string; onAccept: () => void }): JSX.Element | null {
  const settled = useSettled(text);
  const { data: kind } = useRead(settled.trim() !== "" && "secretIn", settled);
  if (!kind) return null;
  return (
    <div class="notice warning row">
      <p class="grow">This seems to hold {kind}. No agent gets it until you decide.</p>
      <Button label="Make it private" onClick={onAccept} />
    </div>
  );
}
