/** The ways into a game with a friend. */

import { call } from "../../shell/api";
import { useNotice, useTask } from "../../shell/hooks";
import { tell } from "../../shell/notices";
import { goTo, href } from "../../shell/router";
import { useLiveView } from "../../shell/views";
import { t } from "../../shell/words";
import { rememberedName } from "../name-form";
import type { Setup } from "./new-game";
import { followRoom } from "./rooms";

/** Begin a game with a friend: through the server if there is one, and otherwise by link. */
export async function inviteFriend(setup: Setup = {}) {
  const game = await call("POST /games", { ...setup, origin: "live", name: rememberedName() });
  goTo(href("game", { id: game.id }));
  const hasOptions = setup.balanced || setup.handicap || setup.clock;
  if (game.origin === "link" && hasOptions) tell("link", t("together.link.plain"));
}

/** Follow a friend's link in some text, and return whether there was one. */
export function followLink(text: string) {
  const address = text.match(/#\/link\?\S+/)?.[0];
  if (address) goTo(address);
  return Boolean(address);
}

/** Point to a friend's game that is still going, for as long as the component is shown. */
export function useReminderOfFriends(isWanted: boolean) {
  const games = useLiveView("GET /together", isWanted ? {} : null).view?.games;
  const id = games?.find((game) => game.live && game.against && !game.room)?.id;
  const room = games?.find((game) => game.room)?.room;
  useTask(() => room && followRoom(room), [room]);
  useNotice(`friend ${id}`, id && t("together.still_going"), () => [
    { label: t("together.go_to_it"), href: href("game", { id }) },
  ]);
}
