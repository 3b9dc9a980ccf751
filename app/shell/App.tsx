import type { JSX } from "preact";
import { Button } from "../ui/Button.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Toasts } from "../ui/Toasts.tsx";
import { Banners } from "./Banners.tsx";
import { isDraggingFiles } from "./drop.ts";
import { Logo } from "./Logo.tsx";
import { Navigation, Tabs } from "./Navigation.tsx";
import { Outlet } from "./Outlet.tsx";
import { overlay } from "./overlay.ts";
import PaletteDialog from "./PaletteDialog.tsx";
import { ProjectSwitcher } from "./ProjectSwitcher.tsx";
import { Tools } from "./Tools.tsx";

const OVERLAYS = {
  more: lazy(async () => (await import("./MoreDialog.tsx")).default),
  newProject: lazy(async () => (await import("./NewProjectDialog.tsx")).default),
  asOf: lazy(async () => (await import("./AsOfDialog.tsx")).default),
  // Not fetched on demand: the keys that follow Ctrl+K at once must reach its field.
  palette: PaletteDialog,
  shortcuts: lazy(async () => (await import("./ShortcutsDialog.tsx")).default),
};

export function App(): JSX.Element {
  const Overlay = overlay.value && OVERLAYS[overlay.value];
  return (
    <div class="app">
      <header class="sidebar">
        <Button
          label="Skip to content"
          class="skip"
          onClick={() => document.querySelector("main")?.focus()}
        />
        <div class="brand">
          <Logo />
          <span>Carryover</span>
        </div>
        <ProjectSwitcher />
        <Navigation />
        <Tools />
      </header>
      <main tabIndex={-1}>
        <Banners />
        <Tabs />
        <Outlet />
        {isDraggingFiles.value && <p class="drop-hint">Drop to preview the import</p>}
      </main>
      {Overlay && <Overlay />}
      <Toasts />
    </div>
  );
}
