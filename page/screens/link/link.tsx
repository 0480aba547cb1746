/** A friend's link. It leads to the game on this device, once the player has joined it. */

import { call } from "../../shell/api";
import { useTask } from "../../shell/hooks";
import { setNotice } from "../../shell/notices";
import { href, type ScreenProps } from "../../shell/router";
import { useView } from "../../shell/views";
import { t } from "../../shell/words";
import { gameHref, kindOf } from "../../ui/games/kinds";
import { NameForm } from "../../ui/name-form";
import { Pending } from "../../ui/pending";
import { Seats } from "../../ui/seats";
import { Stage } from "../../ui/stage";
import { noteDone } from "../../ui/today";

export default function Link({ params }: ScreenProps) {
  const sent = Object.fromEntries([...params].filter(([name]) => name !== "join_as"));
  const onlyNamesGame = params.has("game") && !params.has("to");
  const received = useView("POST /links", onlyNamesGame ? null : sent);
  const game = received.view;
  const seat = game?.friend?.open_seat;
  const id = onlyNamesGame ? sent.game : !seat && game?.id;
  useTask(() => id && location.replace(href("game", { id })), [id]);
  const hasEnded = Boolean(game?.result && !seat);
  useTask(() => void (hasEnded && noteDone("game")), [hasEnded]);
  const refusal = received.error?.isTemporary ? null : (received.error?.message ?? null);
  useTask(
    async (signal) => {
      setNotice("refused link", refusal);
      if (!refusal) return;
      // A bad link leaves the player at their game, and says why.
      const own = await call("GET /games/{game_id}", { game_id: sent.game }, signal).catch(
        () => null,
      );
      if (!signal.aborted) location.replace(own ? gameHref(own) : href("play"));
    },
    [refusal],
  );
  if (!game || !seat) return refusal ? null : <Pending of={received} />;

  const { position, names, last, result } = game;
  const join = async (join_as: string) =>
    received.show(await call("POST /links", { ...sent, join_as }));
  return (
    <Stage
      title={kindOf(position)}
      board={{ position, last, readOnly: true }}
      seats={<Seats names={names} position={position} />}
      lead={t(`together.invited.${seat}`)}
      text={result?.detail}
      actions={
        <NameForm label={t("together.own_name")} action={t("together.join")} onName={join} />
      }
    />
  );
}
