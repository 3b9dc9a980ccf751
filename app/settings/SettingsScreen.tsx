import type { JSX } from "preact";
import { ThemeChoice } from "../shell/ThemeChoice.tsx";
import { Screen } from "../ui/Screen.tsx";
import { MeaningSection } from "./MeaningSection.tsx";

export default function SettingsScreen(): JSX.Element {
  return (
    <Screen title="Settings" lead="These hold for this device alone.">
      <MeaningSection />
      <section class="card stack" aria-labelledby="appearance-title">
        <h2 id="appearance-title">Appearance</h2>
        <ThemeChoice />
      </section>
    </Screen>
  );
}
