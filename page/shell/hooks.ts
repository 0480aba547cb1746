/** Hooks for work and listeners that last as long as a component. */

import { signal } from "@preact/signals";
import { type Inputs, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { isPlainKey } from "./keys";
import { type Notice, reporting, setNotice } from "./notices";

/**
 * Start some work, and again when its inputs change. Its signal aborts when they do, or when the
 * component goes. Any other failure becomes a notice.
 */
export function useTask(work: (signal: AbortSignal) => unknown, inputs: Inputs) {
  useLayoutEffect(() => {
    const task = new AbortController();
    reporting(() => work(task.signal));
    return () => task.abort();
  }, inputs);
}

/** State that is about something: it starts again when that changes, and late updates are lost. */
export function useStateFor<State>(about: unknown, initial: State) {
  const state = useMemo(() => signal(initial), [about]);
  const set = (value: State) => {
    state.value = value;
  };
  return [state.value, set] as const;
}

/** Show a notice for as long as there is a text, and the component is shown. */
export function useNotice(
  name: string,
  text: string | false | null | undefined,
  actions: () => Notice["actions"],
) {
  useLayoutEffect(() => {
    if (!text) return;
    setNotice(name, text, { actions: actions() });
    return () => setNotice(name, null);
  }, [name, text]);
}

/** Listen to something outside the component. The listener sees the latest props and state. */
export function useEvent<E extends Event = Event>(
  target: EventTarget,
  type: string,
  listener: (event: E) => unknown,
  { capture = false } = {},
) {
  const latest = useRef(listener);
  latest.current = listener;
  useTask(
    (signal) =>
      target.addEventListener(type, (event) => latest.current(event as E), { signal, capture }),
    [target, type],
  );
}

/** Take keys that no field, dialog or board has taken: `{ n: newGame, arrowleft: back }`. */
export function useKeys(actions: Record<string, (() => unknown) | false | undefined>) {
  useEvent<KeyboardEvent>(window, "keydown", (event) => {
    const act = isPlainKey(event) && actions[event.key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    reporting(act);
  });
}
