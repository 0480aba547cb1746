/** The kernels' WebAssembly module, as hosts/browser/searcher.py uses it. */

import type { PyBuffer } from "pyodide/ffi";
import { sleep } from "../shell/time";
import { instantiate, RESULT_BYTES, type Word } from "./instance";
import { type Helper, startHelper } from "./team";

const PAGE_BYTES = 65536;
const CACHE_LINE = 64;
const END_OF_TIME = 2n ** 63n - 1n;
const FIRST_PAGES = 128;
/** A shared memory reserves its largest size at once, and iOS refuses much more than this. */
const MOST_SHARED_PAGES = (256 << 20) / PAGE_BYTES;
const MOST_THREADS = 8;
/** A search goes ahead without the helpers that take longer to start. They join later ones. */
const HELPERS_DUE_MS = 3000;

/**
 * @param files The kernels' pack: a module for one thread, and one for several.
 * @param mustStop Asked throughout a search.
 * @param cores How many may be used. More than one needs a page that is cross-origin isolated.
 */
export async function loadKernels(
  files: Record<string, Uint8Array<ArrayBuffer>>,
  mustStop: () => boolean,
  cores = 1,
) {
  const now = () => Math.round(performance.now() * 1e6);
  // A search reads the clock to keep its deadline, so a time past every deadline ends it.
  const clock = () => {
    kernels.interrupted = mustStop();
    return kernels.interrupted ? END_OF_TIME : BigInt(now());
  };
  const shared = cores > 1 ? sharedMemory() : undefined;
  const memory = shared ?? new WebAssembly.Memory({ initial: FIRST_PAGES });
  const module = await WebAssembly.compile(files[shared ? "shared.wasm" : "single.wasm"]);
  const instance = await instantiate(module, memory, clock);
  const helpers: Helper[] = [];
  let top = instance.heap;

  async function addHelper() {
    const stackBytes = instance.stack.value; // The worker's own stack lies first in the memory.
    const stack = kernels.allocate(stackBytes) + stackBytes;
    const post = { module, memory, stack, results: kernels.allocate(RESULT_BYTES) };
    kernels.helpers = helpers.push(await startHelper(post));
  }

  const kernels = {
    interrupted: false,
    threads: shared ? Math.min(cores, MOST_THREADS) : 1,
    helpers: 0,
    awaits_helpers: Boolean(shared),
    now,

    allocate(size: number) {
      const address = Math.ceil(top / CACHE_LINE) * CACHE_LINE;
      top = address + size;
      memory.grow(Math.max(0, Math.ceil((top - memory.buffer.byteLength) / PAGE_BYTES)));
      return address;
    },

    write(address: number, bytes: PyBuffer) {
      borrow(bytes, (data) => new Uint8Array(memory.buffer).set(data, address));
    },

    read(address: number, into: PyBuffer) {
      borrow(into, (data) => data.set(new Uint8Array(memory.buffer, address, data.length)));
    },

    // A buffer takes Pyodide ten times as long to pass as a number does.
    read_word: (address: number) => Number(new DataView(memory.buffer).getBigInt64(address, true)),

    write_word(address: number, word: Word) {
      new DataView(memory.buffer).setBigInt64(address, BigInt(word), true);
    },

    zero(address: number, size: number) {
      // Shared memory is filled an element at a time, so wide ones are quicker.
      new Float64Array(memory.buffer, address, size / 8).fill(0);
    },

    call(name: string, ...words: Word[]): number {
      // A search too short to read the clock may be one of very many.
      kernels.interrupted = mustStop();
      if (!kernels.interrupted) instance.call(name, results, words);
      return results;
    },

    /** Start the helpers. The team does without any that fails. */
    async startHelpers() {
      const starting = Array.from({ length: kernels.threads - 1 }, addHelper);
      await Promise.race([Promise.allSettled(starting), sleep(HELPERS_DUE_MS)]);
      kernels.awaits_helpers = false;
    },

    begin_search: (helper: number, ...words: Word[]) => helpers[helper].begin(words),
    end_search: (helper: number) => helpers[helper].end(),
  };
  const results = kernels.allocate(RESULT_BYTES);
  return kernels;
}

function sharedMemory() {
  try {
    const limits = { initial: FIRST_PAGES, maximum: MOST_SHARED_PAGES };
    return new WebAssembly.Memory({ ...limits, shared: true });
  } catch {
    return undefined;
  }
}

function borrow(buffer: PyBuffer, use: (data: Uint8Array) => void) {
  const view = buffer.getBuffer("u8");
  use(view.data as Uint8Array);
  view.release();
}
