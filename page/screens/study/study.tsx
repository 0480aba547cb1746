/** Study: a tree of moves, with the engine's values, the coach's review and the explorer. */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { changes } from "../../shell/channel";
import { useEvent, useTask } from "../../shell/hooks";
import { setNotice } from "../../shell/notices";
import { goTo, href, keepAddress, type ScreenProps } from "../../shell/router";
import type { StudyView } from "../../shell/routes";
import { withStorage } from "../../shell/storage";
import { minutesAndSeconds } from "../../shell/time";
import { useView } from "../../shell/views";
import { labels, sentences, t } from "../../shell/words";
import { TurnButton } from "../../ui/board-view";
import { Button, Tool } from "../../ui/buttons";
import { openDialog } from "../../ui/dialog";
import { Choice, optionsOf, Select, Switch } from "../../ui/fields";
import { chooseGame, useGiven } from "../../ui/files/given";
import { type Pictured, pictured } from "../../ui/files/pictures";
import { childrenOf, narrate, pathTo, placeIn } from "../../ui/frames";
import { PlayOnButton } from "../../ui/links";
import { MoveList, Stepper } from "../../ui/move-list";
import { Pending } from "../../ui/pending";
import { ON_THE_BOARD, Stage } from "../../ui/stage";
import { addressOf, lineIn, reviewAddress, sourceIn } from "./address";
import { EditDialog, openAsStudy, showOpenDialog } from "./dialogs";
import { Explorer, SOURCES } from "./explorer";
import { Graph } from "./graph";
import { type Mending, OpenStudy } from "./model";
import { OVERLAYS, STRENGTHS, type Strength, useOverlay } from "./overlays";
import { Comment, DeepReviewRow, Lines, PractiseLater, Totals } from "./panels";
import { SetUp } from "./setup";
import { ShareDialog } from "./share";
import { useDeepReview, useReview, useValues } from "./thinking";
import { gradeOf, outlookOn, wordsOn } from "./words";
import "./study.css";

/** Where this tab last was, for the link in the navigation bar to come back to. */
const LAST_ADDRESS = "outflank.study";

export default function Study({ params }: ScreenProps) {
  useGiven((given) => chooseGame(openAsStudy, given));
  const picture = params.has("picture") && pictured;
  return picture ? <FromPicture picture={picture} /> : <Addressed params={params} />;
}

function FromPicture({ picture }: { picture: Pictured }) {
  const { size = 8, cells = "-".repeat(64), turn = "black" } = picture.sighting ?? {};
  const from = { size, cells, turn, rules: "othello" } as const;
  return <SetUp from={from} picture={picture} onCancel={() => goTo(href("study"))} />;
}

function Addressed(props: ScreenProps) {
  const params = useMemo(() => {
    const last = withStorage(() => sessionStorage.getItem(LAST_ADDRESS));
    withStorage(() => sessionStorage.removeItem(LAST_ADDRESS)); // It may no longer open.
    const isBare = [...props.params.keys()].every((name) => name === "list");
    return isBare ? new URLSearchParams(last?.split("?")[1]) : props.params;
  }, []);
  const study_id = params.get("id");
  const saved = useView("GET /studies/{study_id}", study_id ? { study_id } : null);
  const linked = useView("POST /studies", study_id ? null : sourceIn(params));
  const opened = study_id ? saved : linked;
  return opened.view ? (
    <Opened view={opened.view} params={params} lists={props.params.has("list")} />
  ) : (
    <Pending of={opened} />
  );
}

/** @param lists Whether to begin with the list of studies. */
function Opened({ view, params, lists }: ScreenProps & { view: StudyView; lists: boolean }) {
  const study = useMemo(() => {
    const study = new OpenStudy(view, sourceIn(params));
    study.goTo(lineIn(params, study.mainLine));
    return study;
  }, []);
  const [mode, setMode] = useState<Mending | "setup" | null>(null);
  useEvent(changes, "stale", () => study.refresh().then(study.saveTyped));
  useTask((signal) => {
    study.saveTyped();
    if (lists) showOpenDialog(study, () => setMode("setup"));
    if (params.has("share")) openDialog(<ShareDialog study={study} isReview />);
    setNotice("study", view.note);
    signal.addEventListener("abort", () => setNotice("study", null));
  }, []);
  const leave = () => setMode(null);
  return (
    <>
      {mode === "setup" && <SetUp from={study.frame.position} onCancel={leave} />}
      {mode && mode !== "setup" && <Mend study={study} how={mode} onDone={leave} />}
      <Board study={study} params={params} isShown={!mode} onMode={setMode} />
    </>
  );
}

/** The board before the move, on which to choose another. */
function Mend({ study, how, onDone }: { study: OpenStudy; how: Mending; onDone: () => void }) {
  const { frames } = study.view.value;
  const { position, move: last } = frames[pathTo(frames, study.at.value).at(-2) ?? 0];
  const move = study.frame.move ?? "";
  function choose(square: string) {
    if (!(square in position.moves)) return false;
    study.edit(how, square).then(onDone);
  }
  const marks = { [move]: { kind: "ring", label: t("study.played") } };
  return (
    <Stage
      title={t(`study.edit.${how}`)}
      board={{ position, last, showMoves: true, marks }}
      onSquare={choose}
      focus={ON_THE_BOARD}
      lead={t(`study.mend.${how}`, { move })}
      text={t("study.mend.about")}
      actions={<Button onClick={onDone}>{t("shell.cancel")}</Button>}
    />
  );
}

interface BoardProps extends ScreenProps {
  study: OpenStudy;
  /** While another mode has the stage, this draws nothing but keeps its state. */
  isShown: boolean;
  onMode: (mode: Mending | "setup") => void;
}

function Board({ study, params, isShown, onMode }: BoardProps) {
  const view = study.view.value;
  const { frames, start } = view;
  const given = Math.max(view.given, placeIn(params, study.end, "given") ?? 0);
  const { line, frame, end, mainLine } = study;
  const { position } = frame;
  const at = study.at.value;
  const path = pathTo(frames, at);
  const game = params.get("game");

  const [overlay, setOverlay] = useState(
    OVERLAYS.find((x) => x === params.get("show")) ?? "values",
  );
  const [strength, setStrength] = useState<Strength>("club");
  const [explore, setExplore] = useState(SOURCES.find((x) => x === params.get("explore")));
  const [turned, setTurned] = useState(false);
  const [inChances, setInChances] = useState(false);
  // A finished game is reviewed at once. Moves that are still being tried out wait to be asked for.
  const [asked, setAsked] = useState(game || params.has("graph") ? mainLine : "");
  const isFinished = frames[end].position.over || Boolean(view.details.result);
  const isReviewed = end > 0 && (isFinished || asked === mainLine);

  const [round, setRound] = useState(0);
  const nextRound = () => setRound((count) => count + 1);
  const engine = useValues(position.board, round, nextRound);
  const reviewed = { start, moves: mainLine, game_id: game, given };
  const { review, trouble } = useReview(isReviewed ? reviewed : null, round);
  const deep = useDeepReview(start, mainLine, nextRound);
  const values = engine.values?.moves ?? [];
  const played = frames[childrenOf(frames, at)[0]]?.move ?? null;
  const { marks, legend } = useOverlay(overlay, strength, position, values, played);

  const address = addressOf(view, params, line, {
    show: overlay === "values" ? null : overlay,
    explore,
    game,
  });
  useLayoutEffect(() => {
    keepAddress(address);
    withStorage(() => sessionStorage.setItem(LAST_ADDRESS, address));
  }, [address]);
  if (!isShown) return null;

  const words = wordsOn(frame, path.length - 1, at <= end ? review : undefined);
  const ending = at === end ? view.ending : null;
  const { verdict, effort } = outlookOn(frame, engine.values, engine.seconds, ending);
  const spoken = sentences(
    narrate(frame),
    words.tone && t("shell.spoken", { heading: words.lead ?? "" }),
    words.text,
  );
  const isThinking = engine.seconds !== null;
  const playing = study.playing.value;
  const place = { frames, at, onChoose: study.choose };
  const opening = path.map((index) => frames[index].opening).findLast(Boolean);
  const seconds = frame.seconds ?? (at <= end ? review?.times[at - 1] : null);
  const hasPeople = position.size === 8 && position.rules === "othello";

  function noteOf(index: number) {
    const judged = index <= end ? review?.judgements[index - 1] : null;
    if (!judged?.reason || index <= (review?.given ?? 0)) return null;
    const shown = <small data-tone={judged.grade} data-loss={`−${judged.loss}`} />;
    return { shown, spoken: gradeOf(judged) };
  }

  function onSquare(square: string) {
    study.play(square);
    return Boolean(playing) || square in position.moves;
  }

  return (
    <Stage
      class="study-screen"
      title={view.name}
      aside={<TurnButton turned={turned} onTurn={setTurned} />}
      board={
        playing
          ? { position: playing.position, last: playing.line.slice(-2), turned }
          : { position, last: frame.move, showMoves: true, marks, turned }
      }
      overlay={`${overlay} ${strength}`}
      onSquare={onSquare}
      {...words}
      spoken={spoken}
      intro={
        <div class="timeline">
          {isReviewed && (
            <Graph
              review={review}
              inChances={inChances}
              length={end}
              at={path.findLast((index) => index <= end) ?? 0}
              spoken={spoken}
              onChoose={study.choose}
            />
          )}
          <Stepper {...place} />
          <Button
            kind={isThinking ? "small primary" : "small"}
            idle={!isThinking && (position.over || engine.values?.settled || deep.isRunning)}
            onClick={isThinking ? engine.stop : engine.goDeeper}
          >
            {isThinking ? t("study.stop") : t("study.go_deeper")}
          </Button>
          <p class="outlook small-print">
            <span role={isThinking || engine.values?.more === false ? "status" : undefined}>
              {engine.trouble || trouble || verdict}
            </span>{" "}
            <span class="muted">{effort}</span>
          </p>
        </div>
      }
    >
      <Comment key={study.drawnLine} study={study} />
      <div class="tools">
        <Tool
          icon="undo"
          label={t("study.undo")}
          idle={!view.can_undo}
          repeats
          onClick={() => study.step("undo")}
        />
        <Tool
          icon="redo"
          label={t("study.redo")}
          idle={!view.can_redo}
          repeats
          onClick={() => study.step("redo")}
        />
        <Tool
          icon="edit"
          label={t("study.edit.title")}
          onClick={() => openDialog(<EditDialog study={study} onMend={onMode} />)}
        />
        <Tool
          icon="open"
          label={t("study.open.title")}
          onClick={() => showOpenDialog(study, () => onMode("setup"))}
        />
        <Tool
          icon="share"
          label={t("study.share.tool")}
          onClick={() => openDialog(<ShareDialog study={study} />)}
        />
      </div>
      <Choice
        label={t("study.tabs")}
        value={explore}
        options={optionsOf([undefined, ...SOURCES], (tab) => t(`study.tab.${tab ?? "engine"}`))}
        onChange={setExplore}
        tabs
      />
      {explore ? (
        <Explorer study={study} source={explore} />
      ) : (
        <Lines values={values} onChoose={(moves) => study.follow(line + moves)} />
      )}
      <MoveList {...place} noteOf={noteOf} />
      {noteOf(at) && <PractiseLater key={`practice ${line}`} study={study} />}
      <p class="facts muted small-print">
        {labels(
          opening,
          t("study.counts", position.counts),
          position.supply && t("study.in_hand", position.supply),
          typeof seconds === "number" && t("study.took", { time: minutesAndSeconds(seconds) }),
        )}
      </p>
      <div class="pairs">
        <Select
          label={t("study.overlay")}
          value={overlay}
          options={optionsOf(
            OVERLAYS.filter((name) => hasPeople || name !== "people"),
            (name) => t(`study.${name}.title`),
          )}
          onChange={setOverlay}
        />
        {overlay === "people" && (
          <Select
            label={t("study.people.strength")}
            value={strength}
            options={optionsOf(Object.keys(STRENGTHS) as Strength[], (name) =>
              t(`study.people.${name}`),
            )}
            onChange={setStrength}
          />
        )}
      </div>
      <p class="legend muted small-print">{legend}</p>
      {review && <Totals review={review} study={study} />}
      {isReviewed && (
        <>
          <DeepReviewRow deep={deep} />
          <Switch label={t("study.graph.chances")} value={inChances} onChange={setInChances} />
        </>
      )}
      <div class="pairs">
        <PlayOnButton start={start} moves={line} />
        {isReviewed ? (
          <Button kind="small" href={reviewAddress(study, params, given)}>
            {t("study.coach")}
          </Button>
        ) : (
          <Button kind="small" idle={end === 0} onClick={() => setAsked(mainLine)}>
            {t("study.review")}
          </Button>
        )}
      </div>
    </Stage>
  );
}
