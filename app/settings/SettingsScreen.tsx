import type { JSX } from "preact";
import { chooseTheme, THEMES, theme } from "../shell/theme.ts";
import { Screen } from "../ui/Screen.tsx";
import { Segmented } from "../ui/Segmented.tsx";
import { MeaningSection } from "./MeaningSection.tsx";

export default function SettingsScreen(): JSX.Element {
  return (
    <Screen title="Settings" lead="These hold for this device alone.">
      <MeaningSection />
      <section class="card stack" aria-labelledby="appearance-title">
        <h2 id="appearance-title">Appearance</h2>
        <Segmented<string> label="Theme" options={THEMES} value={theme.value} onChange={chooseTheme} />
      </section>
    </Screen>
  );
}
