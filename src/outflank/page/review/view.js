/** The review screen. */

import { Board } from "../board/board.js";
import { aftermath, fetchFrames, lit, narrate, outlook, placeIn } from "../coach/frames.js";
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
import { call, messageOf, server } from "../shell/api.js";
import { button, choice, optionsOf } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";
import { href } from "../shell/router.js";
import { sentences, sideName, t, tNodes } from "../shell/words.js";
import { Graph } from "./graph.js";
import { JudgedGame } from "./judged-game.js";
import { discsLost, momentList, moveTable } from "./lists.js";
import { Playout } from "./playout.js";

/**
 * @typedef {import("../coach/frames.js").Frame} Frame
 * @typedef {import("./judged-game.js").Judgement} Judgement
 */

/**
 * @param {HTMLElement} root
 * @param {import("../shell/router.js").Visit} visit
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
    this.#address = { ...line, game: game_id };
    this.#game = new JudgedGame({ ...line, game_id }, () => this.#arrived(), signal);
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
    return h(
      "div",
      { class: "panel" },
      h("div", { class: "heading" }, h("h1", {}, t("shell.view.review")), this.#analyse),
      this.#seats,
      h("div", { class: "timeline" }, this.#graph.element, stepper(step, signal)),
      this.#comment,
      this.#progress,
      this.#sides,
      this.#moments,
      this.#opening,
      h("details", { class: "every-move" }, h("summary", {}, t("review.every_move")), this.#table),
    );
  }

  get #shownMoments() {
    return this.#game.summary?.moments[this.#side ?? this.#game.side ?? "both"] ?? [];
  }

  /** @returns {Judgement | undefined} */
  get #judgement() {
    return this.#game.judgements[this.#at - 1];
  }

  #arrived() {
    const game = this.#game;
    fill(this.#seats, ...discsLost(game, this.#frames));
    refill(
      this.#table,
      moveTable(game, this.#frames, (at) => this.#go(at)),
    );
    this.#graph.draw(game.judgements, this.#shownMoments);
    if (game.summary) this.#finish(game.summary);
    this.#drawProgress();
    // Drawing the same comment again would take its buttons from under the pointer.
    const unchanged = !game.summary && this.#judgement && this.#judgement === this.#drawn;
    if (this.#detour) this.#drawMoments();
    else if (!unchanged) this.#draw();
  }

  /** @param {import("./judged-game.js").Summary} summary */
  #finish({ lost }) {
    const [worst] = this.#shownMoments;
    const sides = optionsOf(["black", "white", "both"], (side) =>
      side === "both" ? t("review.both") : sideName(side),
    );
    const onSide = (/** @type {string} */ side) => {
      this.#side = side;
      this.#graph.draw(this.#game.judgements, this.#shownMoments);
      this.#drawMoments();
    };
    const chosen = this.#side ?? this.#game.side ?? "both";
    fill(
      this.#sides,
      h("h2", {}, t("review.costliest")),
      choice(t("review.whose"), sides, chosen, onSide),
    );
    if (this.#untouched && worst !== undefined) this.#at = worst + 1;
    const totals = t("review.totals", { count: lost.black, white: lost.white });
    announce(sentences(t("review.ready"), totals, this.#words()));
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
  #go(at) {
    this.#begin();
    this.#at = Math.max(0, Math.min(this.#frames.length - 1, at));
    this.#draw();
    reveal(this.#board.element);
    const place = { ...this.#address, side: this.#side, at: String(this.#at) };
    keepAddress(href("review", place));
    // The graph is a slider, which speaks for itself.
    if (document.activeElement !== this.#graph.element) announce(this.#words());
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

  /** @returns {[verdict: string, outlook: string]} */
  #remarks() {
    const judged = this.#judgement;
    if (!judged) return [this.#at ? t("review.not_judged") : t("review.step_through"), ""];
    const { reason, turning_point, best, loss, forced, black_score, exact } = judged;
    const slight = t("review.slight", { best, count: loss });
    const plain = forced ? t("review.only_move") : loss ? slight : t("review.no_better");
    const given = this.#at <= this.#game.given && t("review.given");
    const over = this.#frames[this.#at].position.over;
    return [
      sentences(given, reason ?? plain, turning_point),
      over ? "" : outlook(black_score, exact),
    ];
  }

  #draw() {
    const frame = this.#frames[this.#at];
    const { position, move, color } = frame;
    const judged = this.#judgement;
    this.#drawn = judged;
    const marks = lit(judged?.squares ?? []);
    if (judged?.reason) {
      marks[judged.best] = { kind: `better ${color}`, label: t("review.better_mark") };
    }
    this.#board.show({ position, last: move, marks, readOnly: true });
    this.#graph.point(this.#at, this.#words());
    this.#analyse.href = href("analysis", { ...this.#address, game: null, at: String(this.#at) });
    const [verdict, ahead] = this.#remarks();
    const grade =
      judged && !judged.forced && h("span", { class: "tag" }, t(`review.grade.${judged.grade}`));
    this.#comment.dataset.tone = judged?.grade ?? "";
    refill(
      this.#comment,
      color
        ? h("h2", {}, disc(color), `${this.#at}. ${move} `, grade)
        : h("h2", {}, t("review.start")),
      h("p", {}, verdict),
      h("p", { class: "muted small-print" }, sentences(ahead, aftermath(frame))),
      judged?.reason &&
        actions(
          button(t("review.retry"), () => this.#retry(), "primary small"),
          button(t("review.show_why"), () => this.#playOut(judged, false), "small"),
          button(
            t("review.show_best", { move: judged.best }),
            () => this.#playOut(judged, true),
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
    const choose = (/** @type {number} */ at) => this.#go(at);
    refill(
      this.#moments,
      momentList(this.#game, this.#frames, this.#shownMoments, this.#at, choose),
    );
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
    return button(t("review.back"), () => this.#go(this.#at), "small");
  }

  #retry() {
    const next = this.#shownMoments[this.#shownMoments.indexOf(this.#at - 1) + 1];
    const onward = () =>
      button(t("review.next_mistake"), () => this.#go(next + 1), "primary small");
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
    try {
      const frames = await fetchFrames(
        { start, moves: better ? judged.best_line : judged.line },
        signal,
      );
      this.#board.show({ position: frames[0].position, readOnly: true });
      this.#detour = new Playout({
        board: this.#board,
        comment: this.#comment,
        frames,
        title: better
          ? t("review.instead", { move: judged.best })
          : t("review.after", { move: judged.move }),
        text: better ? outlook(judged.black_score + gain, judged.exact) : (judged.reason ?? ""),
        point: better ? 0 : judged.point,
        squares: better ? [] : judged.point_squares,
        exit: this.#backButton(),
        signal,
      });
      reveal(this.#board.element);
    } catch (error) {
      if (!signal.aborted) announce(messageOf(error));
    }
  }
}
