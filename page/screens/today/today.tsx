/** Today: four things to do, of which the next has the one button. */

import type { ComponentChildren } from "preact";
import { href } from "../../shell/router";
import type { TodayView } from "../../shell/routes";
import { useLiveView } from "../../shell/views";
import { levelName, sideName, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { useReminderOfFriends } from "../../ui/games/friends";
import { Portrait } from "../../ui/games/ladder";
import { beginAndGo, openNewGame } from "../../ui/games/new-game";
import { Icon } from "../../ui/icon";
import { Pending } from "../../ui/pending";
import { Thumbnail } from "../../ui/thumbnail";
import { dayName, today } from "../../ui/today";
import { Steps } from "./steps";
import "./today.css";

interface Task {
  picture: ComponentChildren;
  title: string;
  about: string;
  isDone?: boolean;
  /** The words on its button. */
  action: string;
  href?: string;
  onClick?: () => unknown;
}

export default function Today() {
  const day = today.value;
  const overview = useLiveView("GET /today", { day });
  useReminderOfFriends(true);
  const { view } = overview;
  if (!view) return <Pending of={overview} />;
  const tasks = [setTask(view), puzzleTask(view, day), ...lessonTask(view), gameTask(view)];
  const next = tasks.find((task) => !task.isDone);
  return (
    <div class="sheet today">
      <header>
        <div>
          <h1>{t("shell.view.today")}</h1>
          <p class="muted">{dayName(day)}</p>
        </div>
        <Week {...view} />
      </header>
      <ol>
        {tasks.map((task, index) => (
          <Row key={index} {...task} isNext={task === next} />
        ))}
      </ol>
      <div class="actions">
        <Button kind="quiet small" href={href("practice")}>
          {t("practice.more")}
        </Button>
        <Button kind="quiet small" onClick={() => openNewGame()}>
          {t("play.new.title")}
        </Button>
      </div>
    </div>
  );
}

/** A strip of board, with a disc for each day that the player came. */
function Week({ week, streak }: TodayView) {
  const count = week.filter(({ state }) => state === "active").length;
  return (
    <div class="week">
      <div role="img" aria-label={t("today.week", { count })}>
        {week.map(({ day, state }) => (
          <span key={day} class={state} title={state === "rest" ? t("today.rest") : dayName(day)}>
            {state === "active" ? <span class="disc white" /> : dayName(day, { weekday: "narrow" })}
          </span>
        ))}
      </div>
      {streak > 1 && <p class="streak">{t("today.streak", { count: streak })}</p>}
    </div>
  );
}

function Row(props: Task & { isNext: boolean }) {
  const { isNext, isDone, action } = props;
  return (
    <li class={`card ${isNext ? "next" : ""} ${isDone ? "done" : ""}`}>
      <span class="picture">{props.picture}</span>
      <div>
        <h2>{props.title}</h2>
        <p class="muted">{props.about}</p>
      </div>
      <Button kind={isNext ? "primary" : "quiet"} href={props.href} onClick={props.onClick}>
        <span class={isNext ? "" : "unseen"}>{action}</span>
        {!isNext && <Icon name={isDone ? "done" : "next"} />}
      </Button>
    </li>
  );
}

function setTask({ outcomes, length, due }: TodayView): Task {
  const left = length - outcomes.length;
  const waiting = due
    ? t("today.set.some_due", { due, count: left - due })
    : t("today.set.all_new", { count: left });
  return {
    picture: <Steps outcomes={outcomes} length={length} />,
    title: t("today.set.title"),
    about: left ? waiting : t("today.set.done"),
    isDone: !left,
    action: t(`today.set.${!left ? "see" : outcomes.length ? "go_on" : "start"}`),
    href: href("set"),
  };
}

function puzzleTask({ puzzle: { position }, done }: TodayView, day: string): Task {
  const isDone = "daily" in done;
  const outcome = done.daily ? t("today.puzzle.solved") : t("today.puzzle.tried");
  return {
    picture: <Thumbnail {...position} />,
    title: t("today.puzzle.title"),
    about: isDone ? outcome : t("today.puzzle.about", { side: sideName(position.turn) }),
    isDone,
    action: t("today.puzzle.start"),
    href: href("puzzle", { day }),
  };
}

function lessonTask({ lesson, done }: TodayView): Task[] {
  if (!lesson) return [];
  const isDone = "lesson" in done;
  const task = {
    picture: <Icon name="hint" />,
    title: t("today.lesson.title"),
    about: isDone ? t("today.lesson.done", { title: lesson.title }) : lesson.title,
    isDone,
    action: t("today.lesson.start"),
    href: href("learn", { lesson: lesson.name }),
  };
  return [task];
}

function gameTask({ opponent: { level, beaten }, going }: TodayView): Task {
  if (going) {
    return {
      picture: <Portrait level={going.level ?? "friend"} />,
      title: t("today.game.going"),
      about: going.level ? levelName(going.level) : t("record.past.two_players"),
      action: t("play.back"),
      href: href("play"),
    };
  }
  return {
    picture: <Portrait level={level} beaten={beaten} />,
    title: t("today.game.title"),
    about: levelName(level),
    action: t("ladder.play", { name: levelName(level) }),
    onClick: () => beginAndGo({ level }),
  };
}
