/** Requests to the server. Paths are relative to /api/. */

/** A request that failed. The message is fit to show; `status` is 0 if the server is away. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Fires "lost" when a request cannot reach the server, "back" and "status" as it is watched. */
export const server = new EventTarget();

/**
 * Send a request and return the response, or throw an `ApiError`.
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A Blob goes as it is; anything else, as JSON.
 * @param {AbortSignal} [signal]
 */
export async function request(method, path, body, signal) {
  const raw = body instanceof Blob;
  let response;
  try {
    response = await fetch(`api/${path}`, {
      method,
      signal,
      headers: { "Content-Type": raw ? "application/octet-stream" : "application/json" },
      body: raw ? body : JSON.stringify(body),
    });
  } catch (error) {
    if (signal?.aborted) throw error;
    server.dispatchEvent(new Event("lost"));
    throw new ApiError("Outflank cannot be reached.", 0);
  }
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new ApiError(refusal.error ?? "Something went wrong in Outflank.", response.status);
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function get(path, signal) {
  return (await request("GET", path, undefined, signal)).json();
}

/**
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function post(path, body = {}, signal = undefined) {
  return (await request("POST", path, body, signal)).json();
}

/**
 * Send a file. The server would hang up on one that is too large, so that is checked here.
 * @param {string} path
 * @param {Blob} file
 * @param {number} megabytes
 */
export async function upload(path, file, megabytes) {
  if (file.size > megabytes * 2 ** 20) {
    throw new ApiError(`That is too large: the most that can be sent is ${megabytes} MB.`, 413);
  }
  // A folder, or a file that has gone, would otherwise look like a lost server.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new ApiError("That cannot be read as a file.", 400);
  });
  return post(path, new Blob([bytes]));
}

/**
 * Save what the server sends as a file, under the name that it gives.
 * @param {string} path
 */
export async function download(path) {
  const response = await request("GET", path);
  const link = document.createElement("a");
  link.download = response.headers.get("Content-Disposition")?.split('"')[1] ?? "outflank";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
