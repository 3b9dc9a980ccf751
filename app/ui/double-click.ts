/** The first half of a double click may put another control under the pointer. The second half must not press it. */
const CONTROLS = "a, button, summary, select, [role=option]";
/** Not every browser counts taps as it counts clicks. */
const [SECOND_TAP_MS, SECOND_TAP_PIXELS] = [300, 24];

let first: { event: MouseEvent; control: Element; name: string | null } | undefined;

export function guardDoubleClicks(): void {
  // The press alone would move the focus or open a list.
  for (const type of ["mousedown", "click"] as const) addEventListener(type, guard, true);
}

function guard(event: MouseEvent): void {
  if (event.detail === 0 || !(event.target instanceof Element)) return;
  // A label passes its click on to its field.
  const field = event.target.closest("label")?.control;
  const control = field ?? event.target.closest(CONTROLS) ?? event.target;
  const name = control.getAttribute("aria-label") ?? control.textContent;
  if (first && continues(first.event, event) && (control !== first.control || name !== first.name)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") first = { event, control, name };
}

function continues(before: MouseEvent, event: MouseEvent): boolean {
  if (event.detail > 1) return true;
  const distance = Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);
  const isTap = (event as PointerEvent).pointerType === "touch";
  return isTap && event.timeStamp - before.timeStamp < SECOND_TAP_MS && distance < SECOND_TAP_PIXELS;
}
