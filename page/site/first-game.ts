/**
 * A newcomer's first moves against Easy, which are played while Python is still on its way.
 *
 * The builder has asked the application for the view after every line that begins with f5
 * (tools/site/first_game.py). The other first moves are mirror images of it. The moves are stored
 * in a file of their own, until Python takes them into the record.
 */

import type { Frame, GameView } from "../shell/routes";
import { language } from "../shell/words";
import { built, OPEN_GAME, responseOf } from "./built";
import { download } from "./packs";
import { type StoredFile, saveFiles } from "./stored-files";
import type { Request } from "./worker";

export const FIRST_MOVES = "first-moves.json";

interface Prepared {
  /** For each first move, what each square of the prepared lines stands for, in the board's order. */
  mirrors: Record<string, Record<string, string>>;
  /** By language, why a square cannot be played. */
  refusals: Record<"empty" | "taken", Record<string, string>>;
  /** By language and transcript, what a move changes. English stands for any that is the same. */
  steps: Record<string, Record<string, Step>>;
}

type Step = Partial<GameView> & { frame: Omit<Frame, "position">; reply?: string };

export class FirstGame {
  /** As hosts/browser/first_moves.py takes it. */
  readonly journal: { game_id: string; moves: string; seconds: number[] };
  /** Whether the page may know the game's id. */
  isShown;
  #isOpen = true;
  #prepared?: Promise<Prepared | null>;
  #saving: Promise<unknown> = Promise.resolve();
  #turnBegan = performance.now();

  /** @param file What an earlier visit has played. */
  constructor(private file?: StoredFile) {
    const bytes = crypto.getRandomValues(new Uint8Array(8));
    const game_id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    this.journal = file
      ? JSON.parse(new TextDecoder().decode(file.bytes))
      : { game_id, moves: "", seconds: [] };
    this.isShown = Boolean(file);
  }

  /** Fetch the prepared lines. With none, the moves wait for Python. */
  prepare() {
    this.#prepared ??= download([built.firstGame]).then(
      ([bytes]) => JSON.parse(new TextDecoder().decode(bytes)),
      () => {
        this.#prepared = undefined;
        return null;
      },
    );
    return this.#prepared;
  }

  /** Leave all further requests to Python. */
  close() {
    this.#isOpen = false;
  }

  /** Return the answer to a request, if it is about this game and was foreseen. */
  async answer({ method, target, body }: Request) {
    const { game_id } = this.journal;
    const action = target.match(`^/games/${game_id}/(move|reply)$`)?.[1];
    const isRead = method === "GET" && [OPEN_GAME, `/games/${game_id}`].includes(target);
    if (!this.#isOpen || !(action || isRead)) return;
    const prepared = action || this.journal.moves ? await this.prepare() : null;
    const { moves, seconds } = this.journal;
    const before = this.#isOpen ? this.#viewAfter(moves, prepared) : undefined;
    this.isShown ||= Boolean(before);
    if (!before) return;
    if (!action) return responseOf(before.view);

    const asked = JSON.parse(new TextDecoder().decode(body));
    const move = action === "reply" ? before.reply : before.view.can_move && asked.move;
    if (!move || !prepared || asked.revision !== before.view.revision) return;
    if (!(move in before.view.position.moves)) return refusal(before.view, move, prepared);
    const after = this.#viewAfter(moves + move, prepared);
    if (!after) return;
    const spent = action === "move" ? (performance.now() - this.#turnBegan) / 1000 : 0;
    this.#turnBegan = performance.now();
    Object.assign(this.journal, { moves: moves + move, seconds: [...seconds, spent] });
    if (await this.#save(new TextEncoder().encode(JSON.stringify(this.journal))))
      return responseOf(after.view);
    Object.assign(this.journal, { moves, seconds }); // Another tab has moved first.
  }

  /** Delete the file, once the record has its moves. */
  async forget() {
    await this.#saving;
    if (this.file) await this.#save(null);
  }

  #save(bytes: Uint8Array | null) {
    const saving = this.#saving.then(async () => {
      const change = { name: FIRST_MOVES, stamp: Math.random(), bytes, base: this.file };
      if (!(await saveFiles([change]))) return false;
      this.file = { name: FIRST_MOVES, stamp: change.stamp };
      return true;
    });
    // Where storage is refused or full, play goes on from memory. The worker will say so.
    this.#saving = saving.catch(() => true);
    return this.#saving;
  }

  #viewAfter(transcript: string, prepared: Prepared | null) {
    const start = built.answers[language][OPEN_GAME] as GameView;
    const id = this.journal.game_id;
    let view: GameView = { ...start, id, record_id: id };
    let reply: string | undefined;
    const mirror = prepared?.mirrors[transcript.slice(0, 2)];
    let line = "";
    for (const move of transcript.match(/../g) ?? []) {
      if (!prepared || !mirror) return;
      line += Object.keys(mirror).find((square) => mirror[square] === move);
      const step = prepared.steps[language][line] ?? prepared.steps.en[line];
      if (!step) return;
      const { frame, reply: next, ...changes } = mirrored(step, mirror);
      view = { ...view, ...changes };
      view.frames = [...view.frames, { ...frame, position: { ...view.position, moves: {} } }];
      reply = next;
    }
    return { view: { ...view, transcript }, reply };
  }
}

function refusal({ position }: GameView, square: string, { mirrors, refusals }: Prepared) {
  const cell = position.cells[Object.keys(mirrors.f5).indexOf(square)];
  if (!cell) return;
  const error = refusals[cell === "-" ? "empty" : "taken"][language].replace("{square}", square);
  return responseOf({ error }, 400);
}

/** Return a view with every square, and every board, mirrored. A mirror is its own inverse. */
function mirrored<View>(view: View, mirror: Record<string, string>): View {
  const squares = Object.keys(mirror);
  const sources = squares.map((square) => squares.indexOf(mirror[square]));
  const text = JSON.stringify(view)
    .replace(/\b[a-h][1-8]\b/g, (square) => mirror[square])
    .replace(/[-XO]{64}/g, (cells) => sources.map((index) => cells[index]).join(""));
  return JSON.parse(text);
}
