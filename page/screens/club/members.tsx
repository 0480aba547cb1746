/** Who is in a room, their challenges, and requests for their seats. */

import { call } from "../../shell/api";
import { href } from "../../shell/router";
import type { MemberView, RoomView } from "../../shell/routes";
import { t } from "../../shell/words";
import { Buttons } from "../../ui/buttons";
import { confirmed } from "../../ui/dialog";
import { Entry } from "../../ui/entry";
import { answersToChallenge, answersToClaim } from "../../ui/games/rooms";

export interface RoomProps {
  room: RoomView;
  show: (room: RoomView) => void;
}

export function Members(props: RoomProps) {
  const { members } = props.room;
  return (
    <section class="card stack off-paper">
      <h2>{t("room.players")}</h2>
      {!members.length && <p class="muted">{t("room.nobody")}</p>}
      <ul class="entries people">
        {members.map((member) => (
          <Member key={member.number} {...props} member={member} />
        ))}
      </ul>
    </section>
  );
}

function Member({ room, show, member }: RoomProps & { member: MemberView }) {
  const { name, number, game, here, challenged, challenges_you } = member;
  const { id, you, owner, game: own, event } = room;
  const other = { room_id: id, member: number };
  const ask = (what: "challenge" | "decline" | "remove") => () =>
    call(`POST /rooms/{room_id}/${what}`, other).then(show);
  async function remove() {
    const title = t("room.remove_title", { name });
    if (await confirmed(title, t("room.remove_text"), t("room.remove"))) await ask("remove")();
  }

  const claim = room.claims.filter((each) => each.number === number).at(-1);
  // A friendly game would hold up the next round.
  const isFree = !!you && you !== number && !own && !game && (!event?.rounds.length || event.over);
  const isAsked = challenged || challenges_you;
  const actions = [
    game && game !== own && { label: t("room.watch"), href: href("game", { id: game }) },
    ...(challenges_you ? answersToChallenge(id, number) : []),
    ...(claim ? answersToClaim(id, claim) : []),
    challenged && { label: t("together.never_mind"), onClick: ask("decline") },
    isFree && !isAsked && { label: t("room.challenge"), onClick: ask("challenge") },
    owner && { label: t("room.remove"), onClick: remove, kind: "quiet" },
  ];
  const doing = game ? "playing" : !here && "away";
  const state = challenges_you ? "challenges_you" : challenged ? "challenged" : doing;
  const about = claim
    ? t("room.seat.code", { code: claim.code })
    : state && t(`room.state.${state}`);
  return (
    <Entry
      title={number === you ? t("room.you", { name }) : name}
      about={about}
      isCalling={Boolean(challenges_you || claim)}
    >
      <Buttons of={actions} whose={name} />
    </Entry>
  );
}
