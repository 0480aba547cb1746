/**
 * A game that is played on while Python is still on its way, from views that the application has
 * worked out beforehand (hosts/browser/foresight.py). The moves are stored in a file of their own,
 * until Python takes them into the record.
 */

import type { Frame, GameView } from "../shell/routes";
import { language } from "../shell/words";
import { built, OPEN_GAME, parse, responseOf } from "./built";
import { download } from "./packs";
import { type StoredFile, saveFiles } from "./stored-files";
import type { Request } from "./worker";

export const JOURNAL = "foreseen.json";

export interface Prepared {
  /** By language and line, what a move changes. English stands for any that is the same. */
  steps: Record<string, Record<string, Step> | undefined>;
  /** A first game's lines begin with f5. For each first move, what each square then stands for. */
  mirrors?: Record<string, Mirror>;
  /** By language, why a square cannot be played. */
  refusals?: Record<"empty" | "taken", Record<string, string>>;
}

type Step = Partial<GameView> & { frame: Omit<Frame, "position">; reply?: string };
/** Its keys are in the board's order. */
type Mirror = Record<string, string>;

/** Return a newcomer's game against Easy. */
export function firstGame(file?: StoredFile) {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const start = built.answers[language][OPEN_GAME] as GameView;
  const fetchLines = async () => parse((await download([built.firstGame]))[0]);
  return new ForeseenGame({ ...start, id }, fetchLines, file);
}

export class ForeseenGame {
  readonly journal: { game_id: string; revision: number; moves: string; seconds: number[] };
  /** Whether the page may know the game's id. */
  isShown;
  #isOpen = true;
  #prepared?: Promise<Prepared | undefined>;
  #saving: Promise<unknown> = Promise.resolve();
  #turnBegan = performance.now();

  /** @param file What an earlier visit has played. */
  constructor(
    private readonly start: GameView,
    private readonly fetchLines: () => Promise<Prepared | undefined>,
    private file?: StoredFile,
  ) {
    const { id: game_id, revision } = start;
    this.journal = file ? parse(file.bytes) : { game_id, revision, moves: "", seconds: [] };
    this.isShown = Boolean(file);
  }

  /** Fetch the prepared lines. With none, the moves wait for Python. */
  prepare() {
    this.#prepared ??= this.fetchLines().catch(() => {
      this.#prepared = undefined;
      return undefined;
    });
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
    const prepared = action || this.journal.moves ? await this.prepare() : undefined;
    const { moves, seconds } = this.journal;
    const before = this.#isOpen ? this.#viewAfter(moves, prepared) : undefined;
    this.isShown ||= Boolean(before);
    if (!before) return;
    if (!action) return responseOf(before.view);

    const asked = parse(body);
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
      const change = { name: JOURNAL, stamp: Math.random(), bytes, base: this.file };
      if (!(await saveFiles([change]))) return false;
      this.file = { name: JOURNAL, stamp: change.stamp };
      return true;
    });
    // Where storage is refused or full, play goes on from memory. The worker will say so.
    this.#saving = saving.catch(() => true);
    return this.#saving;
  }

  #viewAfter(moves: string, prepared?: Prepared) {
    const id = this.journal.game_id;
    let view = { ...this.start, id, record_id: id, transcript: this.start.transcript + moves };
    let reply: string | undefined;
    const mirror = prepared?.mirrors?.[moves.slice(0, 2)];
    let line = "";
    for (const move of moves.match(/../g) ?? []) {
      line += mirror?.[move] ?? move;
      const step = prepared?.steps[language]?.[line] ?? prepared?.steps.en?.[line];
      if (!step) return;
      const { frame, reply: next, ...changes } = mirror ? mirrored(step, mirror) : step;
      view = { ...view, ...changes };
      view.frames = [...view.frames, { ...frame, position: { ...view.position, moves: {} } }];
      reply = next;
    }
    return { view, reply };
  }
}

function refusal({ position }: GameView, square: string, { mirrors, refusals }: Prepared) {
  const cell = mirrors && position.cells[Object.keys(mirrors.f5).indexOf(square)];
  if (!cell || !refusals) return;
  const error = refusals[cell === "-" ? "empty" : "taken"][language].replace("{square}", square);
  return responseOf({ error }, 400);
}

/** Return a view with every square, and every board, mirrored. A mirror is its own inverse. */
function mirrored<View>(view: View, mirror: Mirror): View {
  const squares = Object.keys(mirror);
  const sources = squares.map((square) => squares.indexOf(mirror[square]));
  const text = JSON.stringify(view)
    .replace(/\b[a-h][1-8]\b/g, (square) => mirror[square])
    .replace(/[-XO]{64}/g, (cells) => sources.map((index) => cells[index]).join(""));
  return JSON.parse(text);
}
