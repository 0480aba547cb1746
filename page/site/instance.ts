/** One thread's instance of the kernels' module. All of a tab's instances have the same memory. */

export type Word = number | bigint;

/** The room that a call needs for its results. */
export const RESULT_BYTES = 128;

/** @param clock Gives the time in nanoseconds, throughout a search. */
export async function instantiate(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
  clock: () => bigint,
) {
  const env = { memory, outflank_clock: clock };
  const { exports } = await WebAssembly.instantiate(module, { env });
  return {
    /** The stack grows downwards from here. */
    stack: exports.__stack_pointer as WebAssembly.Global,
    heap: (exports.__heap_base as WebAssembly.Global).value as number,

    /** Run an entry kernel. It leaves its results at an address, a word each. */
    call(name: string, results: number, words: Iterable<Word>) {
      // A boolean fills only the low byte of its word.
      new Uint8Array(memory.buffer, results, RESULT_BYTES).fill(0);
      // Numba's functions first take a place for their results, and one for an exception.
      const exception = results + RESULT_BYTES - 8;
      (exports[name] as CallableFunction)(results, exception, ...Array.from(words, BigInt));
    },
  };
}
