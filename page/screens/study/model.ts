/** The study on the screen, and the place in it. Changes are made in order, and saved as made. */

import { batch, computed, type Signal, signal } from "@preact/signals";
import { preview } from "../../board/squares";
import { type Args, call } from "../../shell/api";
import { reporting, setNotice } from "../../shell/notices";
import type { Frame, StudyView } from "../../shell/routes";
import { parentOf } from "../../ui/frames";
import type { Source } from "./address";
import {
  isOfMove,
  noteTyped,
  saveTyped,
  type Typed,
  takeUpLeftovers,
  unsavedText,
  withTyped,
} from "./typing";

type Action = Args<"POST /studies/{study_id}/moves">["action"];
export type Mending = Extract<Action, "replace" | "insert">;

export class OpenStudy {
  /** The study as the player knows it, with any letters that are still on their way. */
  readonly view = computed(() => withTyped(this.#stored.value, this.lines.value));
  /** A move that is drawn already, although the application has yet to add it. */
  readonly playing = signal<{ position: Frame["position"]; line: string } | null>(null);
  /** The moves that lead to each frame. */
  readonly lines = computed(() => {
    const { frames } = this.#stored.value;
    const lines = [""];
    for (let at = 1; at < frames.length; at++)
      lines[at] = lines[parentOf(frames, at)] + frames[at].move;
    return lines;
  });
  /** The index of the frame on the board: as far along the wanted line as the tree goes. */
  readonly at = computed(() => {
    let line = this.#wanted.value;
    while (!this.lines.value.includes(line)) line = line.slice(0, -2);
    return this.lines.value.indexOf(line);
  });
  #stored: Signal<StudyView>;
  #wanted = signal("");
  #queue = Promise.resolve();

  constructor(
    view: StudyView,
    private readonly source: Source,
  ) {
    this.#stored = signal(view);
    takeUpLeftovers();
  }

  get line() {
    return this.lines.value[this.at.value];
  }

  /** The moves that lead to the board as it is drawn. */
  get drawnLine() {
    return this.playing.value?.line ?? this.line;
  }

  /** The comments along the drawn line, by the moves that lead to each. */
  get comments() {
    const { drawnLine } = this;
    const ends = Array.from({ length: drawnLine.length / 2 + 1 }, (_, count) => 2 * count);
    const lines = ends.map((end) => drawnLine.slice(0, end));
    const comments = lines.map((line) => [line, this.text("comment", line)]);
    return Object.fromEntries(comments.filter(([, text]) => text));
  }

  get frame() {
    return this.view.value.frames[this.at.value];
  }

  /** The index of the main line's last frame, which is also its count of moves. */
  get end() {
    const { frames } = this.view.value;
    const variation = frames.findIndex((frame) => frame.parent !== undefined);
    return (variation < 0 ? frames.length : variation) - 1;
  }

  get mainLine() {
    return this.lines.value[this.end];
  }

  goTo(line: string) {
    this.#wanted.value = line;
  }

  choose = (index: number) => {
    setNotice("file", null); // On a phone, the note on how the game was read covers the move's words.
    this.goTo(this.lines.value[index]);
  };

  /** Play a move. One that is typed quickly after another waits its turn. */
  play = (move: string) =>
    this.#inTurn(async () => {
      const { line, frame } = this;
      if (this.lines.value.includes(line + move)) return this.goTo(line + move);
      const isLegal = move in frame.position.moves;
      // An illegal move is sent for the words of its refusal, and must not save the study.
      if (!isLegal) await call("POST /line", { start: frame.position.board, moves: move });
      this.playing.value = { position: preview(frame.position, move), line: line + move };
      await this.#change("add", line + move, line + move);
    });

  /** Go to the end of a line, adding whatever moves the tree lacks. */
  follow = (line: string) =>
    this.#inTurn(() =>
      this.lines.value.includes(line) ? this.goTo(line) : this.#change("add", line, line),
    );

  /** Change the tree at the move on the board. */
  edit = (action: Action, move = "") => {
    const line = this.drawnLine; // The player may have gone elsewhere by the time of its turn.
    return this.#inTurn(() =>
      this.#change(action, line, move ? line.slice(0, -2) + move : line, move),
    );
  };

  step = (direction: "undo" | "redo") =>
    this.#inTurn(async () => {
      const study_id = this.view.value.id;
      setNotice("study", null);
      this.#show(await call("POST /studies/{study_id}/history", { study_id, direction }));
    });

  text(field: Typed["field"], line = this.drawnLine) {
    const { id: study_id, details, frames } = this.view.value;
    if (!isOfMove(field)) return details[field];
    const frame = frames[this.lines.value.indexOf(line)];
    return (frame ? frame[field] : unsavedText({ study_id, field, line })) ?? "";
  }

  type(field: Typed["field"], text: string) {
    const source = this.view.value.saved ? undefined : this.#keeping;
    const line = isOfMove(field) ? this.drawnLine : "";
    noteTyped({ study_id: this.view.value.id, field, line, text }, source);
    this.saveTyped();
  }

  saveTyped = () =>
    this.#inTurn(() => saveTyped((study) => study.id === this.view.value.id && this.#show(study)));

  /** Catch up with another window. */
  refresh = () =>
    this.#inTurn(async () => {
      const { id: study_id, saved } = this.view.value;
      const listed = saved ? null : await call("GET /studies").catch(() => null);
      if (!saved && !listed?.studies.some(({ id }) => id === study_id)) return;
      // If it has been deleted there, the next change here says so.
      const study = await call("GET /studies/{study_id}", { study_id }).catch(() => null);
      if (study) this.#show(study);
    });

  /** Return the study's id once it is saved, with every change made so far. */
  async kept() {
    await this.#inTurn(() => this.#keep());
    return this.view.value.id;
  }

  get #keeping(): Source {
    return { ...this.source, id: this.view.value.id, keep: true, latest: false };
  }

  #inTurn(work: () => unknown) {
    this.#queue = this.#queue.then(() => reporting(work));
    return this.#queue;
  }

  async #keep() {
    if (!this.view.value.saved) this.#show(await call("POST /studies", this.#keeping));
  }

  async #change(action: Action, line: string, then: string, move = "") {
    const from = this.line;
    try {
      await this.#keep();
      const study_id = this.view.value.id;
      const study = await call("POST /studies/{study_id}/moves", { study_id, action, line, move });
      setNotice("study", study.note);
      batch(() => {
        if (this.line === from) this.goTo(then);
        this.#show(study);
      });
    } finally {
      this.playing.value = null;
    }
  }

  #show(study: StudyView) {
    this.#stored.value = study;
  }
}
