// A control marked `data-once` ignores the second tap of a double tap, even if the first is what put it there.

const QUICK_MS = 400;
const NEAR_PX = 24;

export function ignoreDoubleTaps() {
  let last: { tap: MouseEvent; control: Element | null } | undefined;
  const look = (tap: MouseEvent) => {
    const control = tap.target instanceof Element ? tap.target.closest("[data-once]") : null;
    const before = last;
    last = { tap, control };
    if (!control || !before || tap.timeStamp - before.tap.timeStamp > QUICK_MS) return;
    // A click from the keyboard has no `detail`, and no place.
    const isNear = tap.detail > 0 && Math.hypot(tap.x - before.tap.x, tap.y - before.tap.y) < NEAR_PX;
    if (!isNear && control !== before.control) return;
    last = before;
    tap.preventDefault();
    tap.stopPropagation();
  };
  addEventListener("click", look, { capture: true });
}
