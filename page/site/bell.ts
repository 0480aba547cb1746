/**
 * Lets the page interrupt a worker that is busy, and so hears no messages.
 *
 * Shared memory would do it, but needs headers that a plain host does not send. Instead each
 * message carries the address of a blob, which the page revokes when it sends the next. A worker
 * may read an address synchronously, and so can tell in mid-search that a message is waiting.
 */

const LISTEN_EVERY_MS = 50;

let lastSent = "";

/** Send the worker a message, and ring. */
export function ring(worker: Worker, message: object) {
  const earlier = lastSent;
  lastSent = URL.createObjectURL(new Blob([]));
  worker.postMessage({ ...message, bell: lastSent });
  URL.revokeObjectURL(earlier);
}

/** The worker's end. */
export class Bell {
  #address = "";
  #listenedAt = 0;
  hasRung = false;

  /** @param address That of the latest message. */
  reset(address: string) {
    this.#address = address;
    this.#listenedAt = performance.now();
    this.hasRung = false;
  }

  /** Return whether a message is waiting. It is cheap enough to ask in a search's inner loop. */
  listen() {
    if (this.#address && !this.hasRung && performance.now() > this.#listenedAt + LISTEN_EVERY_MS) {
      const request = new XMLHttpRequest();
      try {
        request.open("GET", this.#address, false);
        request.send();
      } catch {}
      this.hasRung = request.status !== 200;
      this.#listenedAt = performance.now();
    }
    return this.hasRung;
  }
}
