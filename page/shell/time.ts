/** Wait. If the signal has aborted by the end, throw as an aborted call does. */
export async function sleep(milliseconds: number, signal?: AbortSignal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

/** Return "1:05". */
export function minutesAndSeconds(seconds: number) {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
