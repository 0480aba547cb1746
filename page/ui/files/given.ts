/** Games that are pasted into the page, or dropped on it. */

import { call } from "../../shell/api";
import { useEvent } from "../../shell/hooks";
import { isEditing } from "../../shell/keys";
import { reporting, tell } from "../../shell/notices";
import type { FoundGame, GameView } from "../../shell/routes";
import { t } from "../../shell/words";
import { closeDialogs } from "../dialog";
import { offerExports } from "./record-import";

type OnOpen = (game: GameView) => unknown;

/** Show the dialog that reads a game, and have it read anything that is given. */
export async function chooseGame(onChoose: (game: FoundGame) => unknown, given?: Given) {
  const { showReader } = await import("./game-reader").catch(() => {
    throw new Error(t("shell.unreachable"));
  });
  showReader({ onChoose, given });
}

/** Choose a game to be the game in play. */
export function openGames(onOpen: OnOpen, given?: Given) {
  return chooseGame(async (found) => {
    const { leaving } = await call("GET /games/current");
    const game = await call("POST /files/open", asSent(found));
    closeDialogs();
    tell("leaving", leaving);
    onOpen(game);
  }, given);
}

/** Return what the application needs of a game that it found in a file. */
export function asSent({ start, moves, tags, details }: FoundGame) {
  return { start, moves, tags, details };
}

export type Given = File[] | string;
type OnGiven = (given: Given) => unknown;

/** Take what is pasted or dropped while this screen is shown, in place of the page's own handler. */
export function useGiven(onGiven: OnGiven) {
  const first = { capture: true };
  useEvent<ClipboardEvent>(window, "paste", (event) => take(event, event.clipboardData, onGiven));
  useEvent<DragEvent>(window, "drop", (event) => take(event, event.dataTransfer, onGiven), first);
}

// Dragging a link or a piece of the page's own text is no request to open it.
let isFromPage = false;

/** Open whatever is dropped on any screen, unless that screen takes the drop itself. */
export function acceptDrops(onOpen: OnOpen) {
  for (const type of ["dragstart", "dragend"]) {
    addEventListener(type, () => {
      isFromPage = type === "dragstart";
    });
  }
  addEventListener("dragover", (event) => isFromPage || event.preventDefault());
  addEventListener("drop", (event) =>
    take(event, event.dataTransfer, (given) => openGames(onOpen, given)),
  );
}

function take(event: Event, data: DataTransfer | null, onGiven: OnGiven) {
  const files = [...(data?.files ?? [])];
  const text = !files.length && !isEditing(event) && data?.getData("text");
  if (event.defaultPrevented || isFromPage || !(files.length || text)) return;
  event.preventDefault();
  closeDialogs();
  reporting(async () => {
    const given = text || (await offerExports(files));
    if (given.length) await onGiven(given);
  });
}
