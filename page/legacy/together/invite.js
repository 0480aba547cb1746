/** The way in from the play screen. */

import { call, messageOf } from "../../shell/api";
import { setNotice, showFailure } from "../../shell/notices";
import { href } from "../../shell/router";
import { t } from "../../shell/words";
import { rememberedName } from "./parts.js";

/**
 * Begin a game with a friend: through the server if there is one, and otherwise by link.
 * @param {import("../../ui/games/new-game").Setup} setup
 */
export async function inviteFriend({ color, size, rules, balanced, handicap, clock }) {
  const terms = { color, size, rules, name: rememberedName() };
  try {
    if ((await call("GET /together")).network) {
      const { id } = await call("POST /games", {
        ...terms,
        origin: "live",
        balanced,
        handicap,
        clock,
      });
      location.hash = href("game", { id });
    } else {
      location.hash = href("link", {
        game: (await call("POST /games", { ...terms, origin: "link" })).record_id,
      });
      if (balanced || handicap || clock) setNotice("link", t("together.link.plain"));
    }
  } catch (error) {
    showFailure(messageOf(error));
  }
}

/**
 * Point to a game with a friend that is still going, for as long as this screen is shown.
 * @param {AbortSignal} signal
 */
export async function remindOfFriends(signal) {
  const { games } = await call("GET /together", {}, signal).catch(() => ({ games: [] }));
  const going = games.find((game) => game.live && game.against);
  if (!going) return;
  const actions = [{ label: t("together.go_to_it"), href: href("game", { id: going.id }) }];
  setNotice("friend", t("together.still_going"), { actions });
  signal.addEventListener("abort", () => setNotice("friend", null));
}
