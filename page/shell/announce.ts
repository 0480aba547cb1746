import { signal } from "@preact/signals";

const KEPT = 4;

/** The last few things said. Each has its own key, so that the same words twice are said twice. */
export const announced = signal<{ key: number; text: string }[]>([]);
let count = 0;

/** Have a screen reader say something. */
export function announce(text: string) {
  if (text) announced.value = [...announced.peek(), { key: count++, text }].slice(-KEPT);
}
