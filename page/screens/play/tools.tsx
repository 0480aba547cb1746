/** Undo, redo, hint and resign. Once the game is over, only those that can still act are shown. */

import { opponentOf } from "../../board/squares";
import { call, isAbort } from "../../shell/api";
import { waiting } from "../../shell/status";
import { t } from "../../shell/words";
import { Tool } from "../../ui/buttons";
import { confirmed } from "../../ui/dialog";
import { crossed } from "../../ui/frames";
import { type GameClient, refusalOf, remarkOf } from "./client";
import { propose } from "./friend";

export function Tools({ client }: { client: GameClient }) {
  const { game, lookingAt } = client.shown.value;
  const { result, friend, can_undo, can_redo } = game;
  const isSeated = !friend || (game.color !== null && !friend.open_seat);
  const isOwnGame = !friend && !result;
  const named = (icon: "undo" | "redo" | "hint" | "resign") => ({
    icon,
    label: t(`play.tool.${icon}`),
  });
  return (
    <div class="tools">
      {(isOwnGame || can_undo) && (
        <Tool {...named("undo")} onClick={client.undo} idle={!can_undo} shortcut="u" repeats />
      )}
      {(isOwnGame || can_redo) && (
        <Tool {...named("redo")} onClick={client.redo} idle={!can_redo} shortcut="r" repeats />
      )}
      {isOwnGame && (
        <Tool
          {...named("hint")}
          onClick={() => hint(client)}
          idle={!game.can_move || lookingAt !== undefined}
          shortcut="?"
        />
      )}
      {friend?.proposals.map(
        (kind) =>
          kind !== "rematch" && (
            <Tool
              key={kind}
              icon={kind === "draw" ? "draw" : "undo"}
              label={t(`together.propose.${kind}`)}
              onClick={() => propose(client, kind)}
            />
          ),
      )}
      {isSeated && !result && <Tool {...named("resign")} onClick={() => resign(client)} />}
    </div>
  );
}

async function hint(client: GameClient) {
  client.say({ text: waiting(t("shell.looking")) });
  try {
    const advice = await call("POST /games/{game_id}/hint", client.seen, client.signal);
    const remark = remarkOf(advice);
    const marks = {
      ...remark.marks,
      [advice.move]: { kind: "ring", label: t("play.mark.hint") },
      ...crossed(advice.rival, t("play.mark.worse")),
    };
    if (client.shown.peek().lookingAt === undefined) client.say({ ...remark, marks });
  } catch (error) {
    if (!isAbort(error)) client.say(refusalOf(error));
  }
}

async function resign(client: GameClient) {
  const { id, rated, names, color, position } = client.game;
  const winner = names[opponentOf(color ?? position.turn)];
  const text = rated ? t("play.resign.loss") : t("play.resign.winner", { winner });
  // At one screen it is the side to move that resigns, so there the game must not have moved on.
  const meant = color ? { game_id: id } : client.seen;
  if (!(await confirmed(t("play.resign.title"), text, t("play.tool.resign")))) return;
  // Another tab may have opened another game while the question stood.
  if (client.game.id === id) client.change(() => call("POST /games/{game_id}/resign", meant));
}
