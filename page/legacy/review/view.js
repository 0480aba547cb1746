/** The review screen. */

import { call, messageOf, server } from "../../shell/api";
import { href } from "../../shell/router";
import { sentences, sideName, t, tNodes } from "../../shell/words";
import { aftermath, fetchFrames, narrate, outlook, placeIn } from "../coach/frames.js";
import {
  actions,
  disc,
  keepAddress,
  linkButton,
  refill,
  reveal,
  stepper,
  waiting,
} from "../coach/parts.js";
import { studyLinks } from "../coach/study.js";
import { Trial } from "../coach/trial.js";
import { openingNotes } from "../openings/reports.js";
import { playOnButton } from "../play/play-on.js";
import { Board } from "../shell/board.js";
import { button, choice, optionsOf } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";
import { Graph } from "./graph.js";
import { JudgedGame } from "./judged-game.js";
import { momentList, moveTable, seats, timeTaken } from "./lists.js";
import { engineNote, ownSide, redoOffer } from "./origin.js";
import { Playout } from "./playout.js";
import { boardAt, outlookAt, verdictOn } from "./remarks.js";

/**
 * @typedef {import("../coach/frames.js").Frame} Frame
 * @typedef {import("./judged-game.js").Judgement} Judgement
 */

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { params, signal }) {
  const start = params.get("start");
  const frames = await fetchFrames({ start, moves: params.get("moves") ?? "" }, signal);
  if (frames.length < 2) throw new Error(t("review.no_moves"));
  new ReviewScreen(root, frames, params, signal);
}

class ReviewScreen {
  /** How many moves are on the board. */
  #at;
  /** Until the player looks somewhere, the finished review opens at its worst moment. */
  #untouched;
  /** Whose moments are listed, once chosen: "black", "white" or "both". */
  #side;
  /** Whether the move was chosen to be studied, and not just stepped onto. */
  #studying = true;
  /** Whether figures are in discs, and not in chances and skill. */
  #inDiscs;
  /** What has the board for now, in place of the game. @type {Trial | Playout | null} */
  #detour = null;
  /** The judgement that the comment shows. @type {Judgement | undefined} */
  #drawn;
  #leaving = new AbortController();
  #analyse = linkButton(t("review.analyse"), href("analysis"));
  #seats = h("div", { class: "seats" });
  #comment = h("div", { class: "comment" });
  #progress = h("div", { class: "progress" });
  #moments = h("div", { class: "moments" });
  #sides = h("div", { class: "sides" });
  #origin = h("div", { class: "origin" });
  #table = h("div");
  #address;
  #board;
  #frames;
  #game;
  #graph;
  #opening;

  /**
   * @param {HTMLElement} root
   * @param {Frame[]} frames
   * @param {URLSearchParams} params
   * @param {AbortSignal} signal
   */
  constructor(root, frames, params, signal) {
    const asked = placeIn(params, frames.length - 1);
    this.#frames = frames;
    this.#at = asked ?? frames.length - 1;
    this.#untouched = asked === null;
    this.#side = ["black", "white", "both"].find((side) => side === params.get("side"));
    const line = { start: params.get("start"), moves: frames.map((x) => x.move).join("") };
    const game_id = params.get("game");
    // A game in a report is not saved, so its address carries what the file said of it.
    const [black, white, given] = ["black", "white", "given"].map((name) => params.get(name));
    this.#address = { ...line, game: game_id, black, white, given };
    this.#inDiscs = params.get("show") === "discs";
    const asking = { ...line, game_id, given: placeIn(params, frames.length - 1, "given") ?? 0 };
    this.#game = new JudgedGame(asking, () => this.#arrived(), signal);
    this.#opening = openingNotes({ ...line, game_id }, (at) => this.#go(at), signal);
    this.#graph = new Graph(frames.length - 1, (at) => this.#go(at));
    this.#board = new Board({
      onSquare: (square) => this.#detour instanceof Trial && this.#detour.choose(square),
      typeAnywhere: signal,
    });
    fill(root, h("div", { class: "stage coach review" }, this.#board.element, this.#panel(signal)));
    signal.addEventListener("abort", () => this.#leaving.abort());
    server.addEventListener("back", () => this.#game.pause && this.#game.run(), { signal });
    this.#game.run();
  }

  /** @param {AbortSignal} signal */
  #panel(signal) {
    const step = (/** @type {number} */ by) =>
      this.#detour instanceof Playout ? this.#detour.step(by) : this.#go(this.#at + by);
    const measures = optionsOf(["chances", "discs"], (name) => t(`review.${name}`));
    const onMeasure = (/** @type {string} */ name) => {
      this.#inDiscs = name === "discs";
      this.#drawFigures();
      if (!this.#detour) this.#draw();
      this.#keepAddress();
    };
    const chosen = this.#inDiscs ? "discs" : "chances";
    const measure = choice(t("review.measure"), measures, chosen, onMeasure);
    return h(
      "div",
      { class: "panel" },
      h(
        "div",
        { class: "heading" },
        h("h1", {}, t("shell.view.review")),
        this.#playOn(),
        this.#analyse,
      ),
      this.#seats,
      h("div", { class: "timeline" }, this.#graph.element, stepper(step, signal), measure),
      this.#comment,
      this.#progress,
      this.#sides,
      this.#moments,
      this.#opening,
      this.#origin,
      h("details", { class: "every-move" }, h("summary", {}, t("review.every_move")), this.#table),
    );
  }

  get #shownSide() {
    return this.#side ?? this.#game.side ?? "both";
  }

  get #shownMoments() {
    return this.#game.summary?.moments[this.#shownSide] ?? [];
  }

  /** Whether the board shows the position before the move, where its reason belongs. */
  get #isBefore() {
    return this.#studying && Boolean(this.#game.fault(this.#at)?.shown_before);
  }

  /** @returns {Judgement | undefined} */
  get #judgement() {
    return this.#game.judgements[this.#at - 1];
  }

  #playOn() {
    const played = () => this.#frames.slice(0, this.#at + 1).map((frame) => frame.move);
    return playOnButton(() => ({ start: this.#address.start, moves: played().join("") }));
  }

  #arrived() {
    const game = this.#game;
    this.#drawFigures();
    if (game.summary) this.#finish();
    else for (const part of [this.#sides, this.#moments, this.#origin]) fill(part);
    this.#drawProgress();
    // Drawing the same comment again would take its buttons from under the pointer.
    const unchanged = !game.summary && this.#judgement && this.#judgement === this.#drawn;
    if (!this.#detour && !unchanged) this.#draw();
  }

  #drawFigures() {
    const [game, inDiscs] = [this.#game, this.#inDiscs];
    const { black, white } = this.#address;
    const names = { black: black ?? game.names.black, white: white ?? game.names.white };
    fill(this.#seats, ...seats(game, names, inDiscs));
    const table = moveTable(game, this.#frames, inDiscs, (at) => this.#go(at, true));
    refill(this.#table, table, game.summary && engineNote(game));
    this.#graph.draw(game, this.#shownMoments, inDiscs);
    this.#drawMoments();
  }

  #finish() {
    const game = this.#game;
    const sides = optionsOf(["black", "white", "both"], (side) =>
      side === "both" ? t("review.both") : sideName(side),
    );
    const onSide = (/** @type {string} */ side) => {
      this.#side = side;
      this.#drawFigures();
    };
    const whose = choice(t("review.whose"), sides, this.#shownSide, onSide);
    const first = !this.#sides.firstChild;
    fill(this.#sides, h("h2", {}, t("review.costliest")), whose);
    if (!first) return;
    fill(this.#origin, game.outdated && redoOffer(game), game.imported && ownSide(game));
    const [worst] = this.#shownMoments;
    if (this.#untouched && worst !== undefined) this.#at = worst + 1;
    const { black, white } = game.summary?.skill ?? {};
    const skills = black && white ? t("review.skills", { black, white }) : "";
    announce(sentences(t("review.ready"), skills, this.#words()));
  }

  #drawProgress() {
    const game = this.#game;
    const [value, max] = [game.judgements.length, this.#frames.length - 1];
    if (game.summary) {
      const hadFocus = this.#progress.contains(document.activeElement);
      fill(this.#progress);
      if (hadFocus) this.#graph.element.focus();
      return;
    }
    const running = game.pause === null;
    const words = running ? waiting(t("review.reviewing")) : game.pause || t("review.stopped");
    const toggle = () => void (game.pause === null ? game.stop() : game.run());
    // The button stays in place, so that a click that spans an update is not lost.
    if (!this.#progress.lastChild) fill(this.#progress, h("label"), button("", toggle, "small"));
    const [label, control] = this.#progress.children;
    fill(
      label,
      sentences(words, t("review.progress", { value, max })),
      h("progress", { value, max }),
    );
    control.textContent = running ? t("review.stop") : t("review.carry_on");
    if (game.pause) announce(game.pause);
  }

  /** @param {number} at */
  #go(at, studying = false) {
    this.#begin();
    this.#studying = studying;
    this.#at = Math.max(0, Math.min(this.#frames.length - 1, at));
    this.#draw();
    reveal(this.#board.element);
    this.#keepAddress();
    // The graph is a slider, which speaks for itself.
    if (document.activeElement !== this.#graph.element) announce(this.#words());
  }

  #keepAddress() {
    const place = { side: this.#side, at: String(this.#at), show: this.#inDiscs ? "discs" : "" };
    keepAddress(href("review", { ...this.#address, ...place }));
  }

  /** End any detour, and return the signal that will end the next. */
  #begin() {
    this.#leaving.abort();
    this.#leaving = new AbortController();
    this.#detour = null;
    this.#untouched = false;
    return this.#leaving.signal;
  }

  #words() {
    const number = this.#at > 0 && t("review.move_number", { number: this.#at });
    return sentences(number, narrate(this.#frames[this.#at]), ...this.#remarks());
  }

  /** @returns {[verdict: string, smallPrint: string]} */
  #remarks() {
    const [game, at] = [this.#game, this.#at];
    const ahead = outlookAt(game, this.#frames, at, this.#inDiscs);
    return [verdictOn(game, at), sentences(this.#isBefore && t("review.board_before"), ahead)];
  }

  #draw() {
    const [game, at] = [this.#game, this.#at];
    const frame = this.#frames[at];
    const { move, color } = frame;
    this.#drawn = this.#judgement;
    this.#board.show(boardAt(game, this.#frames, at, this.#isBefore));
    this.#graph.point(at, this.#words());
    const { start, moves } = this.#address;
    this.#analyse.href = href("analysis", { start, moves, at: String(at) });
    const [verdict, ahead] = this.#remarks();
    const judged = at > game.given ? this.#judgement : undefined;
    const name = game.find(at)
      ? t("review.well_found")
      : judged && t(`review.grade.${judged.grade}`);
    const grade = judged && !judged.forced && h("span", { class: "tag" }, name);
    const took = h("span", { class: "took muted" }, timeTaken(game, at));
    this.#comment.dataset.tone = judged?.grade ?? "";
    refill(
      this.#comment,
      color
        ? h("h2", {}, disc(color), `${at}. ${move} `, took, grade)
        : h("h2", {}, t("review.start")),
      h("p", {}, verdict),
      h("p", { class: "muted small-print" }, sentences(ahead, aftermath(frame))),
      judged?.reason &&
        actions(
          button(t("review.retry"), () => this.#retry(), "primary small"),
          button(t("review.show_why"), () => this.#playOut(judged, judged.shown_before), "small"),
          button(
            t("review.show_best", { move: judged.shown_before ? judged.move : judged.best }),
            () => this.#playOut(judged, !judged.shown_before),
            "small",
          ),
        ),
      studyLinks(judged?.motif ?? null),
      judged?.reason && this.#keeping(judged),
    );
    this.#drawMoments();
  }

  #drawMoments() {
    if (!this.#game.summary) return;
    const choose = (/** @type {number} */ at) => this.#go(at, true);
    const shown = { side: this.#shownSide, at: this.#at, inDiscs: this.#inDiscs };
    const list = momentList(this.#game, this.#frames, this.#shownMoments, shown, choose);
    refill(this.#moments, ...list);
  }

  /** @param {Judgement} judged */
  #keeping({ move }) {
    const index = this.#at - 1;
    const kept = this.#game.summary?.kept;
    const note = h("p", { class: "keeping muted small-print" });
    const showKept = () =>
      refill(
        note,
        ...tNodes("review.kept", {
          practice: h("a", { href: href("practice") }, t("shell.view.practice")),
        }),
      );
    const keep = async () => {
      try {
        await call("POST /practice/mistakes", { board: this.#frames[index].position.board, move });
        kept?.push(index);
        showKept();
        announce(t("review.added"));
      } catch (error) {
        refill(note, messageOf(error));
      }
    };
    if (kept?.includes(index)) showKept();
    else fill(note, h("button", { type: "button", onclick: keep }, t("review.keep")));
    return note;
  }

  #backButton() {
    return button(t("review.back"), () => this.#go(this.#at, this.#studying), "small");
  }

  #retry() {
    const next = this.#shownMoments[this.#shownMoments.indexOf(this.#at - 1) + 1];
    const onward = () =>
      button(t("review.next_mistake"), () => this.#go(next + 1, true), "primary small");
    const { move } = this.#frames[this.#at];
    const signal = this.#begin();
    this.#detour = new Trial({
      board: this.#board,
      comment: this.#comment,
      position: this.#frames[this.#at - 1].position,
      played: move,
      question: t("review.question", { move: move ?? "" }),
      exits: (finished) => [
        ...(finished && next !== undefined ? [onward()] : []),
        this.#backButton(),
      ],
      signal,
    });
    reveal(this.#board.element);
    this.#board.focus();
  }

  /**
   * @param {Judgement} judged
   * @param {boolean} better Whether to show the better move's line, not the refutation.
   */
  async #playOut(judged, better) {
    const signal = this.#begin();
    const start = this.#frames[this.#at - 1].position.board;
    const gain = this.#frames[this.#at].color === "black" ? judged.loss : -judged.loss;
    const explained = better === judged.shown_before;
    const score = judged.black_score + (better ? gain : 0);
    try {
      const frames = await fetchFrames(
        { start, moves: better ? judged.best_line : judged.line },
        signal,
      );
      this.#detour = new Playout({
        board: this.#board,
        comment: this.#comment,
        frames,
        title: better
          ? t("review.instead", { move: judged.best })
          : t("review.after", { move: judged.move }),
        text: explained ? (judged.reason ?? "") : outlook(score, judged.exact),
        point: explained ? judged.point : 0,
        squares: explained ? judged.point_squares : [],
        arrows: explained ? judged.arrows : [],
        exit: this.#backButton(),
        signal,
      });
      reveal(this.#board.element);
    } catch (error) {
      if (!signal.aborted) announce(messageOf(error));
    }
  }
}
