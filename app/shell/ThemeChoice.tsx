import type { JSX } from "preact";
import { Segmented } from "../ui/Segmented.tsx";
import { chooseTheme, THEMES, theme } from "./theme.ts";

export function ThemeChoice(): JSX.Element {
  return <Segmented<string> label="Theme" options={THEMES} value={theme.value} onChange={chooseTheme} />;
}
