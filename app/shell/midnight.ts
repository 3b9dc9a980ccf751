import { logVersion } from "../notebook/bridge.ts";
import { today } from "../ui/format.ts";

/** One long timer would be late after the device has slept or travelled. */
const CHECK_EVERY = 10_000;

/** On a new day every screen asks again: "Today" has become "Yesterday", and notes have expired. */
export function watchMidnight(): void {
  let day = today();
  const check = (): void => {
    if (day === today()) return;
    day = today();
    logVersion.value++;
  };
  setInterval(check, CHECK_EVERY);
  document.addEventListener("visibilitychange", check);
}
