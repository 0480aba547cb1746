/** The kernels' WebAssembly module, as hosts/browser/searcher.py uses it. */

import type { PyBuffer } from "pyodide/ffi";

const PAGE_BYTES = 65536;
const CACHE_LINE = 64;
const RESULT_BYTES = 64;
const END_OF_TIME = 2n ** 63n - 1n;

/** @param mustStop Asked throughout a search. */
export async function loadKernels(code: BufferSource, mustStop: () => boolean) {
  const now = () => Math.round(performance.now() * 1e6);
  // A search reads the clock to keep its deadline, so a time past every deadline ends it.
  const outflank_clock = () => {
    kernels.interrupted = mustStop();
    return kernels.interrupted ? END_OF_TIME : BigInt(now());
  };
  const { instance } = await WebAssembly.instantiate(code, { env: { outflank_clock } });
  const memory = instance.exports.memory as WebAssembly.Memory;
  let top: number = (instance.exports.__heap_base as WebAssembly.Global).value;

  const kernels = {
    interrupted: false,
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

    zero(address: number, size: number) {
      new Uint8Array(memory.buffer, address, size).fill(0);
    },

    call(name: string, ...words: (number | bigint)[]): number {
      // A search too short to read the clock may be one of very many.
      kernels.interrupted = mustStop();
      if (kernels.interrupted) return results;
      kernels.zero(results, RESULT_BYTES); // A boolean fills only the low byte of its word.
      // Numba's functions first take a place for their results, and one for an exception.
      (instance.exports[name] as CallableFunction)(results, exception, ...words.map(BigInt));
      return results;
    },
  };
  const results = kernels.allocate(RESULT_BYTES);
  const exception = kernels.allocate(RESULT_BYTES);
  return kernels;
}

function borrow(buffer: PyBuffer, use: (data: Uint8Array) => void) {
  const view = buffer.getBuffer("u8");
  use(view.data as Uint8Array);
  view.release();
}
