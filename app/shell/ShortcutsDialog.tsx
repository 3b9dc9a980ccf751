import type { JSX } from "preact";
import { Dialog } from "../ui/Dialog.tsx";
import { Tick } from "../ui/Tick.tsx";
import { MODIFIER, setSingleKeys, singleKeys } from "./keys.ts";
import { closeOverlay } from "./overlay.ts";
import { DESTINATIONS } from "./routes.ts";

type Shortcut = [does: string, ...keys: string[]];

const GROUPS: Record<string, Shortcut[]> = {
  Anywhere: [
    ["Commands", MODIFIER, "K"],
    ["Write a note", "N"],
    ["Search", "/"],
    ["Undo the last change", MODIFIER, "Z"],
    ["Redo it", MODIFIER, "Shift", "Z"],
    ["Paste an agent's reply", MODIFIER, "V"],
    ["Save the note", "Enter"],
    ["Leave a field or a dialog", "Esc"],
    ["This list", "?"],
  ],
  "Go to, one key after the other": DESTINATIONS.map(({ label, key }) => [label, "G", key.toUpperCase()]),
};

export default function ShortcutsDialog(): JSX.Element {
  return (
    <Dialog title="Keyboard shortcuts" onClose={closeOverlay} passing wide>
      <div class="columns loose">
        {Object.entries(GROUPS).map(([title, shortcuts]) => (
          <section key={title} class="stack tight">
            <h3 class="eyebrow">{title}</h3>
            <dl class="stack tight">
              {shortcuts.map(([does, ...keys]) => (
                <div key={does} class="row">
                  <dt class="grow">{does}</dt>
                  <dd class="keys">
                    {keys.map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <Tick class="small" checked={singleKeys.value} onChange={setSingleKeys}>
        Use the shortcuts that need no {MODIFIER} key
      </Tick>
    </Dialog>
  );
}
