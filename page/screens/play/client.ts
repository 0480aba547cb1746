/** The game on the screen, kept in step with the application. It draws nothing. */

import { signal } from "@preact/signals";
import type { BoardState } from "../../board/board";
import { prefersStillness, settled } from "../../board/motion";
import { announce } from "../../shell/announce";
import { ApiError, call, isConflict, messageOf } from "../../shell/api";
import type { Advice, GameView } from "../../shell/routes";
import { isOn } from "../../shell/settings";
import { status } from "../../shell/status";
import { sleep } from "../../shell/time";
import { sentences, t } from "../../shell/words";
import { lit } from "../../ui/frames";
import type { Setup } from "../../ui/games/new-game";
import { narrate } from "./narration";

const PAUSE_MS = 380;
const STILL_PAUSE_MS = 600; // With no flips to watch, a quick reply would hide the player's move.
const PASS_PAUSE_MS = 1300;
const RETRY_MS = 3000;

/** Something said about the position, with what it marks. */
interface Remark extends Pick<BoardState, "marks" | "arrows"> {
  text: string;
  motif?: string | null;
  /** For a reply that failed, and would fail again if it were asked for at once. */
  retry?: () => void;
  /** Whether it holds only until the server can be reached again. */
  isTemporary?: boolean;
}

/** All but the game itself is dropped when the game moves on, so none of it outlives its cause. */
export interface Shown {
  game: GameView;
  /** An earlier frame that is on the board. */
  lookingAt?: number;
  /** A move that is drawn, but not yet confirmed. */
  sending?: string;
  remark?: Remark;
  /** The coach's, while the computer waits for an answer to it. */
  warning?: Remark & { playOn: () => void };
  /** Whether the game ended before the player's eyes. */
  justEnded?: boolean;
  focus?: { on: "board" | "action" };
}

export class GameClient {
  readonly shown;
  /** Aborted as soon as the game moves on, so that a late answer about it is dropped. */
  #untilChange = new AbortController();
  #queue = Promise.resolve();
  #hasLeft = false;

  /** @param onAnswer Hears each game that a change returns. */
  constructor(
    game: GameView,
    private readonly onAnswer: (game: GameView) => void,
  ) {
    this.shown = signal<Shown>({ game });
  }

  get game() {
    return this.shown.peek().game;
  }

  /** The arguments that name the game as it is shown. */
  get seen() {
    return { game_id: this.game.id, revision: this.game.revision };
  }

  get signal() {
    return this.#untilChange.signal;
  }

  /** Resolves when every move that is drawn has been confirmed or refused. */
  get settled() {
    return this.#queue;
  }

  /** Let the computer move whenever it is its turn, until the player leaves. */
  start(leaving: AbortSignal) {
    leaving.addEventListener("abort", () => {
      this.#hasLeft = true;
      this.#untilChange.abort();
    });
    this.#reply();
  }

  update(changes: Omit<Shown, "game">) {
    this.shown.value = { ...this.shown.peek(), ...changes };
  }

  say(remark: Remark) {
    this.update({ remark });
    announce(remark.text);
  }

  reconnected() {
    if (this.shown.peek().remark?.isTemporary) this.update({ remark: undefined });
  }

  /** Play on a square. The application says why if it cannot be done. */
  move(move: string) {
    this.#enqueue(async () => {
      if (!this.game.can_move) return;
      if (move in this.game.position.moves) {
        this.#untilChange.abort();
        this.update({ sending: move, remark: undefined });
      }
      this.#answered(await call("POST /games/{game_id}/move", { ...this.seen, move }));
      // If the computer must pass there is no reply to hold, but the move can still be taken back.
      if (this.game.level && this.game.can_move) this.#coach(this.signal).catch(() => {});
    });
  }

  undo = () => this.change(() => call("POST /games/{game_id}/undo", this.seen), t("play.undone"));
  redo = () => this.change(() => call("POST /games/{game_id}/redo", this.seen), t("play.redone"));
  begin = (setup: Setup) => this.change(() => call("POST /games", setup), t("play.began"));
  open = async (game: GameView) => {
    const { leaving } = this.game;
    await this.change(async () => game, t("play.opened"));
    if (leaving) this.say({ text: leaving });
  };

  /** Begin another game like this one, against the same opponent unless one is named. */
  rematch(level?: string) {
    const again = { game_id: this.game.id, level };
    return this.change(() => call("POST /games/{game_id}/rematch", again), t("play.began"));
  }

  /** Make any change that returns the game. `done` says what was done, to a screen reader. */
  change(request: () => Promise<GameView>, done = "") {
    return this.#enqueue(async () => {
      if (this.game.computer_to_move) this.#untilChange.abort();
      this.#answered(await request(), done);
    });
  }

  /** Take up the game as it stands, unless what is shown is newer. */
  hear(game: GameView, done = "") {
    const before = this.game;
    const ahead = game.id === before.id ? game.revision - before.revision : 1;
    if (ahead > 0 || (ahead === 0 && done)) this.#adopt(game, done);
    else if (ahead === 0) this.shown.value = { ...this.shown.peek(), game };
  }

  #answered(game: GameView, done = "") {
    if (this.#hasLeft) return;
    this.hear(game, done);
    this.onAnswer(this.game);
  }

  /** Changes go one at a time, so that each names the revision left by the one before. */
  #enqueue(change: () => Promise<void>) {
    this.#queue = this.#queue.then(change).then(
      () => this.#resume(),
      async (error) => {
        if (isConflict(error)) await this.#catchUp().catch(() => {});
        this.#resume();
        this.say(refusalOf(error));
      },
    );
    return this.#queue;
  }

  /** Go on from the game as it is, after a change that came to nothing. */
  #resume() {
    if (this.signal.aborted) this.#adopt(this.game);
  }

  async #catchUp() {
    const { id, friend } = this.game;
    const latest = friend
      ? call("GET /games/{game_id}", { game_id: id })
      : call("GET /games/current");
    this.#answered(await latest);
  }

  #adopt(game: GameView, done = "") {
    if (this.#hasLeft) return;
    const before = this.game;
    const isSame = game.id === before.id;
    this.#untilChange.abort();
    this.#untilChange = new AbortController();
    this.shown.value = {
      game,
      justEnded: isSame && !before.result && game.result !== null,
      focus: !isSame && done ? { on: "board" } : undefined,
    };
    if (game !== before) announce(sentences(done, narrate(before, game)));
    this.#reply();
  }

  /** Hold the computer's reply while the coach has a warning that the player has yet to answer. */
  async #coach(signal: AbortSignal) {
    if (!isOn("coach") || status.peek().engine !== "ready" || this.game.friend) return;
    const { warning } = await call("POST /games/{game_id}/warning", this.seen, signal);
    if (!warning) return;
    announce(sentences(t("play.warning.title"), warning.text));
    await new Promise<void>((playOn) => {
      this.update({ warning: { ...remarkOf(warning), playOn }, focus: { on: "action" } });
    });
    this.update({ warning: undefined });
  }

  async #reply() {
    const { signal, game } = this;
    if (!game.computer_to_move || game.friend) return; // In a live game the referee replies.
    const rest = game.notice ? PASS_PAUSE_MS : prefersStillness() ? STILL_PAUSE_MS : PAUSE_MS;
    const pause = settled(rest);
    try {
      await this.#coach(signal);
      if (game.clock) await pause; // The player's time runs as soon as the reply is made.
      signal.throwIfAborted();
      const next = await call("POST /games/{game_id}/reply", this.seen, signal);
      await pause;
      if (!signal.aborted) this.#answered(next);
    } catch (error) {
      if (signal.aborted) return;
      if (isConflict(error)) await this.#catchUp().catch(() => {});
      else if (error instanceof ApiError && error.isTemporary) this.say(refusalOf(error));
      else return this.say({ text: messageOf(error), retry: () => this.#adopt(this.game) });
      await sleep(RETRY_MS);
      if (!signal.aborted) this.#reply();
    }
  }
}

export function refusalOf(error: unknown): Remark {
  return { text: messageOf(error), isTemporary: error instanceof ApiError && error.isTemporary };
}

export function remarkOf({ text, squares, arrows, motif }: Advice): Remark {
  return { text, marks: lit(squares), arrows, motif };
}
