/**
 * The helpers: threads that search beside the worker, as kernels/team.py describes. The worker is
 * busy meanwhile, so it speaks to each through a mailbox in shared memory, on which they sleep.
 */

import { instantiate, type Word } from "./instance";

const [IDLE, SEARCHING, BROKEN] = [0, 1, 2];
const MOST_ARGUMENTS = 32;

/** What a helper needs to start. */
export interface Post {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** The addresses of the top of its stack, and of its results. */
  stack: number;
  results: number;
}

/** A state, a count of arguments, and the arguments. */
function openMailbox(buffer = new SharedArrayBuffer(8 + 8 * MOST_ARGUMENTS)) {
  return { buffer, head: new Int32Array(buffer, 0, 2), words: new BigInt64Array(buffer, 8) };
}

export type Helper = Awaited<ReturnType<typeof startHelper>>;

/** Start a thread, and return the worker's end of it once it is listening. */
export async function startHelper(post: Post) {
  const { buffer, head, words } = openMailbox();
  const thread = new Worker(new URL("helper.js", import.meta.url), { type: "module" });
  await new Promise((resolve, reject) => {
    thread.onmessage = ({ data: isReady }) => (isReady ? resolve : reject)(isReady);
    thread.onerror = reject;
    thread.postMessage([post, buffer]);
  });
  return {
    /** A browser may end a thread that nothing refers to. */
    thread,

    begin(given: Word[]) {
      words.set(given.map(BigInt));
      head[1] = given.length;
      change(head, SEARCHING);
    },

    /** Wait for the search to end, and return the address of its results. */
    end() {
      if (waitWhile(head, SEARCHING) === BROKEN) throw new Error("A helper's search failed");
      return post.results;
    },
  };
}

/** The helper's end: search whenever the mailbox says so. */
export async function help({ module, memory, stack, results }: Post, mailbox: SharedArrayBuffer) {
  const { head, words } = openMailbox(mailbox);
  try {
    // Only the worker keeps the time and hears the bell. It dismisses the team when it stops.
    const instance = await instantiate(module, memory, () => 0n);
    instance.stack.value = stack;
    postMessage(true);
    for (;;) {
      waitWhile(head, IDLE);
      instance.call("search_root", results, words.subarray(0, head[1]));
      change(head, IDLE);
    }
  } catch (error) {
    console.error(error);
    change(head, BROKEN);
    postMessage(false);
  }
}

function change(head: Int32Array, state: number) {
  Atomics.store(head, 0, state);
  Atomics.notify(head, 0);
}

/** Sleep through a state, and return the next. A wake may come late, from the change before. */
function waitWhile(head: Int32Array, state: number) {
  while (Atomics.load(head, 0) === state) Atomics.wait(head, 0, state);
  return Atomics.load(head, 0);
}
