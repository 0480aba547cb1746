/** Wait. If the signal has aborted by the end, throw as an aborted call does. */
export async function sleep(milliseconds: number, signal?: AbortSignal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}
