/** The opponents: their portraits, and the ladder on which one is chosen. */

import type { RungView } from "../../shell/routes";
import { isBot, levelName, t } from "../../shell/words";
import "./ladder.css";

const CLIMB_RUNGS = 7;
const LANDMARKS = ["easy", "medium", "hard"];

/** An opponent's face, ticked if the player has beaten it. Its size is the font's. */
export function Portrait({ level, beaten }: { level: string; beaten?: boolean }) {
  return (
    <span class={beaten ? "portrait beaten" : "portrait"} data-face={level}>
      <img src={`static/portraits/${isBot(level) ? "bot" : level}.svg`} alt="" draggable={false} />
    </span>
  );
}

interface RungProps {
  /** Null for a friend at the same screen. */
  level: string | null;
  chosen: string | null;
  onChoose: (level: string | null) => void;
  beaten?: boolean;
  suggested?: boolean;
}

/** One opponent, as a radio button. */
export function Rung({ level, chosen, onChoose, beaten, suggested }: RungProps) {
  return (
    <label class="rung" data-suggested={suggested || undefined}>
      <input
        type="radio"
        name="opponent"
        checked={level === chosen}
        autofocus={level === chosen}
        onChange={() => onChoose(level)}
      />
      <Portrait level={level ?? "friend"} beaten={beaten} />
      <span class={level && LANDMARKS.includes(level) ? "name landmark" : "name"}>
        {level ? levelName(level) : t("play.friend")}
      </span>
      {beaten && <span class="unseen"> {t("ladder.beaten")}</span>}
      {suggested && <span class="unseen"> {t("ladder.suggested")}</span>}
    </label>
  );
}

interface LadderProps extends Pick<RungProps, "chosen" | "onChoose"> {
  /** Weakest first. They are drawn from the bottom up. */
  opponents: { level: string; beaten?: boolean }[];
  suggested?: string;
}

export function Ladder({ opponents, suggested, ...choice }: LadderProps) {
  const perRow = Math.ceil(opponents.length / 4);
  const rows = opponents.flatMap((_, at) =>
    at % perRow ? [] : [opponents.slice(at, at + perRow)],
  );
  return (
    <div class="ladder" role="radiogroup" aria-label={t("play.new.opponent")}>
      {rows.map((row, index) => (
        <div key={index}>
          {row.map(({ level, beaten }) => (
            <Rung
              key={level}
              {...choice}
              level={level}
              beaten={beaten}
              suggested={level === suggested}
            />
          ))}
        </div>
      ))}
    </div>
  );
}

/** The few rungs around an opponent who has just been beaten. */
export function Climb(props: { opponents: RungView[]; level: string; next: string | null }) {
  const { opponents, level, next } = props;
  const at = opponents.findIndex((rung) => rung.level === level);
  const nextAt = opponents.findIndex((rung) => rung.level === next);
  const lowest = Math.min(at, Math.max(at - 3, nextAt - CLIMB_RUNGS + 1));
  const first = Math.max(0, Math.min(lowest, opponents.length - CLIMB_RUNGS));
  const beaten = opponents.filter((rung) => rung.beaten).length;
  return (
    <div
      class="climb"
      role="img"
      aria-label={t("ladder.progress", { beaten, all: opponents.length })}
    >
      {opponents.slice(first, first + CLIMB_RUNGS).map((rung) => (
        <span
          key={rung.level}
          class={rung.level === level ? "won" : rung.level === next ? "next" : ""}
        >
          <Portrait level={rung.level} beaten={rung.beaten} />
        </span>
      ))}
    </div>
  );
}
