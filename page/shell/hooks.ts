/** Hooks for work and listeners that last as long as a component. */

import { signal } from "@preact/signals";
import { type Inputs, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf, server } from "./api";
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

/** Do some work as `useTask` does, but return why it failed, and a way to do it again. */
export function useAttempt(work: (signal: AbortSignal) => Promise<unknown>, inputs: Inputs) {
  const [failure, setFailure] = useState("");
  const [round, setRound] = useState(0);
  const again = () => setRound(round + 1);
  useEvent(server, "back", () => failure && again());
  useTask(
    (signal) => {
      setFailure("");
      return work(signal).catch((error) => signal.aborted || setFailure(messageOf(error)));
    },
    [...inputs, round],
  );
  return [failure, again] as const;
}

/** Return a ref for a list, and a way to have a row take the focus when the rows next change. */
export function useRowFocus<Box extends HTMLElement>(rows: unknown) {
  const box = useRef<Box>(null);
  const wanted = useRef<number>(null);
  useLayoutEffect(() => {
    if (wanted.current === null) return;
    const all = box.current?.querySelectorAll("li, tbody tr") ?? [];
    const row = all[Math.min(wanted.current, all.length - 1)];
    (row?.querySelector<HTMLElement>("button, a") ?? box.current)?.focus({ preventScroll: true });
    wanted.current = null;
  }, [rows]);
  return [box, (index: number) => (wanted.current = index)] as const;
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
