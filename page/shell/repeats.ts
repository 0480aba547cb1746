/**
 * Drops the second half of a double click, a double tap or a double Enter, on every screen. By
 * then the first half has often put another control in the same place.
 *
 * A control that is meant to be pressed quickly, such as "next move", has `data-repeats`.
 */

const DOUBLE_MS = 400;
const FINGER_PIXELS = 16;
// Many people press Enter after typing a move, which is already made by then.
const HABIT_MS = 1500;
const REPEATABLE = "[data-repeats], input, textarea, select, label, summary";

let typedAt = -Infinity;

/**
 * Have an Enter dropped if it is the next key, and comes soon.
 * @param event The last key of a typed move.
 */
export function dropNextEnter(event: KeyboardEvent) {
  typedAt = event.timeStamp;
}

export function dropRepeats() {
  watchClicks();
  watchKeys();
}

function watchClicks() {
  let lastPress: PointerEvent | undefined;
  let secondTap = false;
  let repeatable: Element | null = null;

  // A mouse counts its clicks in `detail`, but on iOS every tap is the first.
  capture("pointerdown", (press) => {
    secondTap = press.pointerType !== "mouse" && !!lastPress && isSecondTap(lastPress, press);
    lastPress = press;
  });
  capture("mousedown", (press) => {
    // The press would move the focus, and an Enter after it would then act on the wrong control.
    const onControl = press.target instanceof Element && press.target.closest("button, a");
    if (onControl && isUnwanted(press)) press.preventDefault();
  });
  capture("click", (click) => {
    if (click.detail === 0) return; // Made by a key or by a script.
    if (isUnwanted(click)) drop(click);
    else repeatable = repeatableAt(click);
  });

  function isUnwanted(event: MouseEvent) {
    const control = repeatableAt(event);
    // A click on a label is followed by one on its input.
    const again = control && (repeatable?.contains(control) || control.contains(repeatable));
    return (event.detail > 1 || secondTap) && !again;
  }
}

function watchKeys() {
  let last: { at: number; control: Element | null } | null = null;

  capture("pointerdown", () => {
    typedAt = -Infinity;
  });
  capture("keydown", (event) => {
    const habit = event.key === "Enter" && event.timeStamp - typedAt < HABIT_MS;
    typedAt = -Infinity;
    if (event.key !== "Enter" && event.key !== " ") {
      last = null;
      return;
    }
    const control = repeatableAt(event);
    const second = last && (event.repeat || event.timeStamp - last.at < DOUBLE_MS);
    if (habit || (second && !(control && control === last?.control))) drop(event);
    else last = { at: event.timeStamp, control };
  });
}

function isSecondTap(first: PointerEvent, second: PointerEvent) {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_MS && distance < FINGER_PIXELS;
}

function repeatableAt({ target }: Event) {
  return target instanceof Element ? target.closest(REPEATABLE) : null;
}

/** Listen before anything else in the page does. */
function capture<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
) {
  addEventListener(type, listener, { capture: true });
}

function drop(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
