// Keeps a touch from landing on something that was not there when the player aimed it.

/** A tap so soon after another, in milliseconds, and so near it, in pixels, is the second of a double tap. */
const SOON = 350;
const NEAR = 30;

let last: PointerEvent | null = null;
/** The tap whose double is to be ignored. */
let first: PointerEvent | null = null;
let isIgnored = false;

/** For when the tap that is being handled changes what lies under the finger, or must not count twice. */
export function ignoreSecondTap(): void {
  first = last;
}

export function watchTaps(): void {
  const swallow = (event: Event) => {
    event.stopPropagation();
    event.preventDefault();
  };
  const onDown = (event: PointerEvent) => {
    const isNear = first !== null && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < NEAR;
    isIgnored = first !== null && isNear && event.timeStamp - first.timeStamp < SOON;
    if (isIgnored) swallow(event);
    else [last, first] = [event, null];
  };
  // The table acts when the finger lifts. The browser's click comes after that, on whatever has just appeared there.
  const onClick = (event: MouseEvent) => {
    const isOnTable = (target?: EventTarget | null) => target instanceof Element && target.closest(".table") !== null;
    if (event.detail > 0 && (isIgnored || (isOnTable(last?.target) && !isOnTable(event.target)))) swallow(event);
  };
  addEventListener("pointerdown", onDown, true);
  addEventListener("click", onClick, true);
}
