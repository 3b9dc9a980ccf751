import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { AskAssistant } from "../files/AskAssistant.tsx";
import { Pickers } from "../files/Pickers.tsx";
import { ModelOffer } from "../settings/ModelOffer.tsx";
import { Button } from "../ui/Button.tsx";
import { Icon, type IconName } from "../ui/Icon.tsx";

/** The three ways into an empty notebook, besides typing. The first stands open. */
export function Welcome(): JSX.Element {
  const [way, setWay] = useState<"chat" | "files">("chat");
  const choice = (name: typeof way, icon: IconName, label: string): JSX.Element => (
    <Button icon={icon} label={label} class="way" aria-pressed={way === name} onClick={() => setWay(name)} />
  );
  return (
    <section class="stack" aria-labelledby="ways">
      <h2 id="ways" class="eyebrow">
        Or start with what you have
      </h2>
      <div class="ways">
        {choice("chat", "reply", "Paste what a chat remembers")}
        {choice("files", "upload", "Bring files")}
        <a class="way button" href="#/connect">
          <Icon name="agents" />
          Connect coding agents
        </a>
      </div>
      {way === "chat" ? <AskAssistant /> : <Pickers />}
      <ModelOffer />
      <p class="muted small">
        Your notes stay in this browser: there is no account and no server.{" "}
        <a href="?sample">Look around a sample</a>, or <a href="#/sync">get your notes from another device</a>
        .
      </p>
    </section>
  );
}
