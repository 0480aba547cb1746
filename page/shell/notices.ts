/** Lines at the edge of the page, which outlast the screen that is shown. */

import { signal } from "@preact/signals";
import { isAbort, messageOf } from "./api";

export interface Action {
  label: string;
  href?: string;
  onClick?: () => unknown;
  kind?: string;
}

export interface Notice {
  text: string;
  actions?: Action[];
  dismissible?: boolean;
  /** For a wait: how much is done, from 0 to 1, if that is known. */
  progress?: { done?: number; figures?: string };
  isDismissed?: boolean;
  isPassing?: boolean;
}

/** The last notice under each name. */
export const notices = signal<Record<string, Notice>>({});

/**
 * Show a notice in place of any other of its name, or with null take it away. One that was
 * dismissed stays away for as long as its text is the same.
 */
export function setNotice(name: string, text: string | null, options: Omit<Notice, "text"> = {}) {
  const { [name]: before, ...others } = notices.peek();
  if (!text) notices.value = before ? others : notices.peek();
  else if (!(before?.isDismissed && before.text === text)) {
    notices.value = { ...notices.peek(), [name]: { text, ...options } };
  }
}

/** Say what came of something just done. It goes when the player turns to another screen. */
export function tell(name: string, text: string | null) {
  setNotice(name, null);
  setNotice(name, text, { isPassing: true });
}

export function dropPassingNotices() {
  for (const [name, { isPassing }] of Object.entries(notices.peek())) {
    if (isPassing) setNotice(name, null);
  }
}

/** Say that something failed, where the screen has no better place for it. */
export function showFailure(text: string) {
  tell("failure", text);
}

/** Do some work, and if it fails for any reason but an abort, say so. */
export async function reporting(work: () => unknown) {
  try {
    await work();
  } catch (error) {
    if (error instanceof TypeError) console.error(error); // A bug, not a refusal.
    if (!isAbort(error)) showFailure(messageOf(error));
  }
}
