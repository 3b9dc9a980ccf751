import type { JSX } from "preact";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { Button } from "../ui/Button.tsx";
import { Icon } from "../ui/Icon.tsx";
import { closeOverlay, openOverlay } from "./overlay.ts";
import { hrefOf, route } from "./router.ts";
import { DAILY, OCCASIONAL, type Place, placeOf } from "./routes.ts";

/** The sidebar's links on a wide window, the bottom bar on a narrow one. */
export function Navigation(): JSX.Element {
  const isElsewhere = OCCASIONAL.some((place) => place === placeOf(route.value.path));
  return (
    <nav class="navigation" aria-label="Screens">
      <Places places={DAILY} />
      <div class="occasional">
        <Places places={OCCASIONAL} />
      </div>
      <Button
        icon="more"
        label="More"
        class="place more"
        aria-current={isElsewhere}
        onClick={() => openOverlay("more")}
      />
    </nav>
  );
}

export function Places({ places }: { places: Place[] }): JSX.Element[] {
  return places.map((place) => (
    <a
      key={place.label}
      class="place"
      href={hrefOf(place.screens[0].path)}
      aria-current={place === placeOf(route.value.path) ? "page" : undefined}
      onClick={closeOverlay}
    >
      <Icon name={place.icon} />
      {place.label}
      {place.screens[0].path === "/review" && <Waiting />}
    </a>
  ));
}

/** How many questions wait in Review. */
function Waiting(): JSX.Element | null {
  // An empty notebook need not load Review's code to learn that nothing waits.
  const ask = async (): Promise<number> => (await notebook.journal({})).total && notebook.reviewWaiting();
  const count = useQuery(ask, []).data;
  if (!count) return null;
  return (
    <span class="badge">
      {count}
      <span class="visually-hidden"> waiting</span>
    </span>
  );
}

/** The screens that share this one's place. */
export function Tabs(): JSX.Element | null {
  const place = placeOf(route.value.path);
  if (!place || place.screens.length < 2) return null;
  return (
    <nav class="tabs" aria-label={place.label}>
      {place.screens.map(({ path, label }) => (
        <a key={path} href={hrefOf(path)} aria-current={path === route.value.path ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}
