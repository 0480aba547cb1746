/** What a game with a friend on another device adds: the invitation, offers, and the link to send. */

import { useRef } from "preact/hooks";
import { COLORS, opponentOf } from "../../board/squares";
import { announce } from "../../shell/announce";
import { call } from "../../shell/api";
import { useTask } from "../../shell/hooks";
import { goTo, href } from "../../shell/router";
import type { Color, FriendView, GameView, Offer } from "../../shell/routes";
import { useView } from "../../shell/views";
import { sentences, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { ask } from "../../ui/dialog";
import { Field } from "../../ui/fields";
import { followLink } from "../../ui/games/friends";
import { followRoom } from "../../ui/games/rooms";
import { LinkCard } from "../../ui/link-card";
import { NameForm } from "../../ui/name-form";
import type { GameClient } from "./client";

interface Props {
  client: GameClient;
  friend: FriendView;
}

export function propose(client: GameClient, kind: Offer["kind"]) {
  return client.change(() => call("POST /games/{game_id}/offer", { ...client.seen, kind }));
}

function giveName(client: GameClient, name: string) {
  return client.change(() => call("POST /games/{game_id}/join", { game_id: client.game.id, name }));
}

/** Return what is said of an offer. One that has been settled matters only to the other side. */
export function wordsOfOffer({ friend, color, names }: GameView) {
  if (!friend?.offer) return null;
  const { kind, by, fate } = friend.offer;
  if (fate === "open") {
    return t(`together.${by === color ? "asked" : "offered"}.${kind}`, { name: names[by] });
  }
  const settler = fate === "withdrawn" ? by : opponentOf(by);
  return settler === color ? null : t(`together.${fate}`, { name: names[settler] });
}

/** Return how things stand with the friend in a game that goes on, if there is anything to say. */
export function wordsOfFriend({ friend, origin, color, names }: GameView) {
  if (!friend) return null;
  if (friend.open_seat) return color && t("together.send_invitation");
  if (friend.link) return t("together.link.send");
  if (origin === "link") return t("together.link.move_first");
  const absent = friend.away.find((side) => side !== color);
  const away = absent && t("together.away", { name: names[absent] });
  return sentences(!color && t("together.watching"), away);
}

/** The next thing to do about the friend: join, answer an offer, or play again. */
export function FriendActions({ client, friend }: Props) {
  const { id, color, result } = client.shown.value.game;
  const { open_seat, offer, rematch, room, proposals } = friend;
  if (open_seat && !color) {
    const join = (name: string) => giveName(client, name);
    return <NameForm label={t("together.own_name")} action={t("together.join")} onName={join} />;
  }
  if (offer?.fate === "open" && color) {
    const answer = (accept: boolean, label: string, kind: string) => {
      const asked = { game_id: id, kind: offer.kind, accept };
      const send = () => client.change(() => call("POST /games/{game_id}/answer", asked));
      return (
        <Button key={label} kind={kind} onClick={send}>
          {t(label)}
        </Button>
      );
    };
    if (offer.by === color) return answer(false, "together.never_mind", "small");
    return (
      <>
        {answer(true, "together.accept", "primary small")}
        {answer(false, "together.decline", "small")}
      </>
    );
  }
  if (proposals.includes("rematch")) {
    return (
      <Button kind="primary" onClick={() => propose(client, "rematch")}>
        {t("play.rematch")}
      </Button>
    );
  }
  const next = rematch
    ? href("game", { id: rematch })
    : result && room && href("room", { id: room });
  return next ? (
    <Button kind="primary" href={next}>
      {t(rematch ? "together.to_rematch" : "together.back_to_room")}
    </Button>
  ) : null;
}

/** The part of the panel that follows the words. */
export function FriendPanel({ client, friend }: Props) {
  const { game } = client.shown.value;
  const { id, origin, color, result, transcript } = game;
  const { open_seat, link, own_name, room, decides } = friend;
  useNews(client, friend);
  const isInviting = Boolean(open_seat && color);
  const together = useView("GET /together", isInviting ? {} : null).view;
  const isFirstLink =
    origin === "link" && !result && transcript.length <= (color === "black" ? 2 : 0);
  async function withdraw() {
    await call("POST /games/{game_id}/withdraw", { game_id: id });
    location.replace(href("play"));
  }
  const label = t(isInviting || isFirstLink ? "together.invitation" : "together.link.label");
  return (
    <div class="friend stack">
      {together && (
        <LinkCard label={label} hash={href("game", { id })} network={together.network} />
      )}
      {link && <LinkCard label={label} hash={`#/link?${link}`} network={null} />}
      {(isInviting || isFirstLink) && (
        <NameForm
          label={t("together.own_name")}
          first={own_name}
          onName={(name) => giveName(client, name)}
        />
      )}
      {link && !result && (
        // On some phones a link opens in the browser, while the game is kept in the installed app.
        <Field label={t("together.link.paste")}>
          <input
            inputmode="url"
            autocomplete="off"
            onInput={(event) => followLink(event.currentTarget.value)}
          />
        </Field>
      )}
      {isInviting && (
        <Button kind="quiet small" onClick={withdraw}>
          {t("together.withdraw")}
        </Button>
      )}
      {room && !result && (
        <div class="actions">
          {decides && (
            <Button kind="small" onClick={() => decide(game)}>
              {t("together.decide")}
            </Button>
          )}
          <Button kind="quiet small" href={href("room", { id: room })}>
            {t("together.back_to_room")}
          </Button>
        </div>
      )}
    </div>
  );
}

/** Tell of what the friend does off the board, and go on to a rematch. */
function useNews(client: GameClient, { rematch, room, open_seat }: FriendView) {
  const { game } = client.shown.value;
  const { color, result, transcript } = game;
  const offer = wordsOfOffer(game);
  useTask(() => offer && announce(offer), [offer]);

  const latest = useRef({ rematch, open_seat, transcript });
  useTask(() => {
    const before = latest.current;
    latest.current = { rematch, open_seat, transcript };
    if (rematch && !before.rematch) goTo(href("game", { id: rematch }));
    else if (before.open_seat && !open_seat) announce(t("together.begun"));
    else if (transcript.length < before.transcript.length && !result) {
      client.say({ text: t("together.taken_back") });
    }
  }, [rematch, open_seat, transcript]);

  useTask(() => room && color && !result && followRoom(room), [room]);
}

async function decide({ id, names }: GameView) {
  const wins = COLORS.map((color) => [color, t("game.wins", { name: names[color] })] as const);
  const [title, text] = [t("together.decide"), t("together.decide_text")];
  const winner = await ask<Color | "draw">(title, text, [...wins, ["draw", t("game.draw")]]);
  if (winner) await call("POST /games/{game_id}/decide", { game_id: id, winner });
}
