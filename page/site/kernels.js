/** The kernels' WebAssembly module, as hosts/browser/searcher.py uses it. */

const PAGE_BYTES = 65536;
const CACHE_LINE = 64;
const RESULT_BYTES = 64;
const END_OF_TIME = 2n ** 63n - 1n;

/** @typedef {{getBuffer: (type: "u8") => {data: Uint8Array, release: () => void}}} PyBuffer */

/**
 * @param {BufferSource} code
 * @param {() => boolean} mustStop Asked throughout a search.
 */
export async function loadKernels(code, mustStop) {
  const now = () => Math.round(performance.now() * 1e6);
  // A search reads the clock to keep its deadline, so a time past every deadline ends it.
  const outflank_clock = () => {
    kernels.interrupted = mustStop();
    return kernels.interrupted ? END_OF_TIME : BigInt(now());
  };
  const { instance } = await WebAssembly.instantiate(code, { env: { outflank_clock } });
  /** @type {any} */
  const exports = instance.exports;
  /** @type {WebAssembly.Memory} */
  const memory = exports.memory;
  let top = exports.__heap_base.value;

  const kernels = {
    interrupted: false,
    now,

    /** @param {number} size */
    allocate(size) {
      const address = Math.ceil(top / CACHE_LINE) * CACHE_LINE;
      top = address + size;
      memory.grow(Math.max(0, Math.ceil((top - memory.buffer.byteLength) / PAGE_BYTES)));
      return address;
    },

    /** @type {(address: number, bytes: PyBuffer) => void} */
    write(address, bytes) {
      borrow(bytes, (data) => new Uint8Array(memory.buffer).set(data, address));
    },

    /** @type {(address: number, into: PyBuffer) => void} */
    read(address, into) {
      borrow(into, (data) => data.set(new Uint8Array(memory.buffer, address, data.length)));
    },

    /** @type {(address: number, size: number) => void} */
    zero(address, size) {
      new Uint8Array(memory.buffer, address, size).fill(0);
    },

    /** @type {(name: string, ...words: (number | bigint)[]) => number} */
    call(name, ...words) {
      // A search too short to read the clock may be one of very many.
      kernels.interrupted = mustStop();
      if (kernels.interrupted) return results;
      kernels.zero(results, RESULT_BYTES); // A boolean fills only the low byte of its word.
      // Numba's functions first take a place for their results, and one for an exception.
      exports[name](results, exception, ...words.map(BigInt));
      return results;
    },
  };
  const results = kernels.allocate(RESULT_BYTES);
  const exception = kernels.allocate(RESULT_BYTES);
  return kernels;
}

/**
 * @param {PyBuffer} buffer
 * @param {(data: Uint8Array) => void} use
 */
function borrow(buffer, use) {
  const view = buffer.getBuffer("u8");
  use(view.data);
  view.release();
}
