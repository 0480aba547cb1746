/**
 * On a first visit the record is empty, so the answers that draw the board are known beforehand.
 * The builder asks Python for them, and the board is ready for a move while Python still downloads.
 */

import { SITE } from "./packs.js";
import { readFiles } from "./stored-files.js";

/** @typedef {import("./worker.js").Request} Request */

const OPEN_GAME = "/games/current";

export class FirstVisit {
  /** Whether the record is still as the builder saw it. */
  #isEmpty = readFiles(() => false).then(
    (files) => files.length === 0,
    () => true,
  );
  /** @type {Promise<Record<string, Record<string, any>>>} By language, then by target. */
  #answers = fetch(new URL("first-visit.json", SITE)).then((response) => response.json());
  /** The prepared game's id, and how to learn that of the game which Python begins in its place. */
  #standIn = { id: "", real: async () => "" };

  /**
   * Return the answer that an empty record gives.
   * @param {Request} request
   */
  async prepared({ language, target }) {
    return new Response(JSON.stringify((await this.#answers)[language][target]));
  }

  /**
   * Return the prepared answer to a request, if there is one and it still holds.
   * @param {Request} request
   * @param {(request: Request) => Promise<Response>} ask
   */
  async answer(request, ask) {
    if (request.method !== "GET") this.expire();
    const view = (await this.#isEmpty) && (await this.#answers)[request.language][request.target];
    if (!view) return null;
    if (request.target === OPEN_GAME) {
      this.#standIn = { id: view.id, real: async () => (await (await ask(request)).json()).id };
    }
    return this.prepared(request);
  }

  /** Give no more prepared answers. */
  expire() {
    this.#isEmpty = Promise.resolve(false);
  }

  /**
   * Return a request's target, with the real game in place of the prepared one.
   * @param {Request} request
   */
  async resolve({ target }) {
    const { id, real } = this.#standIn;
    return id && target.includes(id) ? target.replace(id, await real()) : target;
  }
}
