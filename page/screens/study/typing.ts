/**
 * Text that is typed but not yet saved. The browser's storage has each letter at once, so that
 * closing the browser or losing the network costs none: the next visit sends what was left.
 */

import { signal } from "@preact/signals";
import type { Args } from "../../shell/api";
import type { StudyView } from "../../shell/routes";
import { save } from "../../shell/saving";
import { withStorage } from "../../shell/storage";
import type { Source } from "./address";

export type Typed = Args<"POST /studies/{study_id}/text">;
/** `source` is there while the study itself is still to be saved. */
type Unsaved = Record<string, { typed: Typed; source?: Source }>;

const KEY = "outflank.typed";

const stored = (): Unsaved => withStorage(() => JSON.parse(localStorage[KEY] ?? "{}")) ?? {};
const keyOf = ({ study_id, field, line }: Omit<Typed, "text">) => `${study_id} ${field} ${line}`;
const unsaved = signal(stored());
/** These stay in their fields, for the player to shorten or copy, but are not sent again. */
const refused = new WeakSet<object>();

addEventListener("focus", takeUpLeftovers);

/** Take on what another tab has left unsent. Nobody is typing there, as the player is here. */
export function takeUpLeftovers() {
  unsaved.value = { ...stored(), ...unsaved.peek() };
}

export const isOfMove = (field: Typed["field"]) => field === "comment" || field === "mark";

/** Return a study with all that is typed into it. `lines` has the moves that lead to each frame. */
export function withTyped(study: StudyView, lines: string[]): StudyView {
  const [details, frames] = [{ ...study.details }, [...study.frames]];
  for (const { typed } of Object.values(unsaved.value)) {
    const { study_id, field, text, line = "" } = typed;
    if (study_id !== study.id) continue;
    const at = lines.indexOf(line);
    if (!isOfMove(field)) details[field] = text;
    else if (at >= 0) frames[at] = { ...frames[at], [field]: text };
  }
  return { ...study, details, frames };
}

export function unsavedText(place: Omit<Typed, "text">): string | undefined {
  return unsaved.value[keyOf(place)]?.typed.text;
}

export function noteTyped(typed: Typed, source?: Source) {
  change((entries) => {
    entries[keyOf(typed)] = { typed, source };
  });
}

/** Send it all, with whatever is typed meanwhile, and report each study as it then stands. */
export async function saveTyped(onSaved: (study: StudyView) => void) {
  for (;;) {
    const [key, entry] =
      Object.entries(unsaved.peek()).find(([, each]) => !refused.has(each)) ?? [];
    if (!key || !entry) return;
    const { typed, source } = entry;
    if (source) await save("POST /studies", source);
    const study = await save("POST /studies/{study_id}/text", typed);
    if (study) onSaved(study);
    else refused.add(entry);
    change((entries) => {
      if (entries[key]?.typed.text === typed.text && !refused.has(entries[key]))
        delete entries[key];
    });
  }
}

/** Change this tab's entries and the stored ones, among which may be another tab's. */
function change(edit: (entries: Unsaved) => void) {
  const [own, all] = [{ ...unsaved.peek() }, stored()];
  edit(own);
  edit(all);
  unsaved.value = own;
  withStorage(() => localStorage.setItem(KEY, JSON.stringify(all)));
}
