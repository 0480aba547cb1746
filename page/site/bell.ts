/**
 * Lets the page interrupt a worker that is busy, and so hears no messages. Each message carries a
 * token, by which the worker can tell in mid-search that the page has sent another.
 *
 * Where they share memory, the token is a count of the messages. On a first visit they do not. It
 * is then the address of a blob, which the page revokes, and which a worker may read synchronously.
 */

type Token = string | { sent: Int32Array; number: number };

/** A search has this long to finish undisturbed, and as long between reads of a blob. */
const PEACE_MS = 50;

const sent = globalThis.crossOriginIsolated ? new Int32Array(new SharedArrayBuffer(4)) : null;
let lastBlob = "";

/** Send the worker a message, and ring. */
export function ring(worker: Worker, message: object) {
  if (sent) {
    worker.postMessage({ ...message, bell: { sent, number: sent[0] + 1 } });
    Atomics.add(sent, 0, 1);
  } else {
    const earlier = lastBlob;
    lastBlob = URL.createObjectURL(new Blob([]));
    worker.postMessage({ ...message, bell: lastBlob });
    URL.revokeObjectURL(earlier);
  }
}

/** The worker's end. */
export class Bell {
  #token?: Token;
  #peaceUntil = 0;
  hasRung = false;

  /** @param token That of the latest message. */
  reset(token?: Token) {
    this.#token = token;
    this.#peaceUntil = performance.now() + PEACE_MS;
    this.hasRung = false;
  }

  /** Return whether a message is waiting. It is cheap enough to ask in a search's inner loop. */
  listen() {
    const token = this.#token;
    if (!token || this.hasRung || performance.now() < this.#peaceUntil) return this.hasRung;
    if (typeof token === "string") {
      this.hasRung = isRevoked(token);
      this.#peaceUntil = performance.now() + PEACE_MS;
    } else this.hasRung = Atomics.load(token.sent, 0) > token.number;
    return this.hasRung;
  }
}

function isRevoked(blob: string) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", blob, false);
    request.send();
  } catch {}
  return request.status !== 200;
}
