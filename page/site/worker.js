/**
 * The worker: it runs the page's requests through Python, one at a time and the most urgent first.
 *
 * A search runs undisturbed until the page has something to say. Its request is then abandoned,
 * and run again when its turn comes back. What a request wrote is stored before it is answered.
 */

import { Bell } from "./bell.js";
import { HOME, HomeFolder, RECORD } from "./home-folder.js";
import { startPython } from "./python.js";
import { DATABASE } from "./stored-files.js";

/**
 * @typedef {{method: string, target: string, body: Uint8Array, language: string}} Request
 * @typedef {{status: number, content: Uint8Array<ArrayBuffer>, fileName?: string}} Answer
 * @typedef {{answer?: Answer, missing?: string, failure?: string}} Attempt Empty if interrupted.
 *
 * @typedef {object} Job
 * @property {number} id
 * @property {Request} request
 * @property {number} priority That of its engine work. Lower is more urgent.
 * @property {boolean} [isLoading] Whether it waits for a file.
 */

const NOT_YET_RUN = -1;
const MESSAGE_LATENCY_MS = 200;

/** @type {Map<number, Job>} */
const jobs = new Map();
/** Downloads under way, so that two requests for one file share one. */
const loading = new Map();
const bell = new Bell();
let wake = () => {};

addEventListener("message", ({ data: { id, request, bell: address } }) => {
  if (request) jobs.set(id, { id, request, priority: NOT_YET_RUN });
  else jobs.delete(id);
  bell.reset(address);
  wake();
});

serve().catch((error) => postMessage({ crash: String(error) }));

async function serve() {
  const onProgress = (/** @type {number} */ loaded, /** @type {number} */ total) =>
    postMessage({ progress: { loaded, total } });
  const python = await startPython(onProgress, () => bell.listen());
  const home = new HomeFolder(python.pyodide.FS);
  /** @type {Job} */
  let running;
  const host = python.pyodide
    .pyimport("outflank.hosts.browser.host")
    .Host(`${HOME}/${RECORD}`, python.kernels, (/** @type {number} */ priority) => {
      running.priority = priority;
      return nextJob() === running;
    });
  postMessage({ progress: null });
  postMessage({ ready: true });

  /**
   * Run a job on the latest record. Unless it is answered, it leaves no trace.
   * @param {Job} job
   * @returns {Promise<Attempt>}
   */
  async function run(job) {
    if (await home.refresh()) host.reopen();
    running = job;
    const outcome = jobs.has(job.id) ? attempt(python.pyodide, host, job.request) : {};
    if (!outcome.answer && home.rollBack()) host.reopen();
    return outcome;
  }

  /** Store what a job wrote. If another tab has saved first, undo it and return false. */
  async function save() {
    if (!home.hasChanges || (await home.save())) return true;
    if (home.rollBack()) host.reopen();
    return false;
  }

  /** @param {Job} job */
  async function runAndSave(job) {
    const outcome = await run(job);
    if (!home.hasChanges || (await exclusively(save))) return outcome;
    // The other tab must wait this time, or a slow request might never get in.
    return exclusively(async () => {
      const again = await run(job);
      return (await save()) ? again : {};
    });
  }

  /** @param {string} path */
  async function load(path) {
    try {
      await python.load(path);
    } finally {
      loading.delete(path);
      postMessage({ progress: null });
    }
  }

  for (;;) {
    const job = nextJob();
    if (!job || bell.hasRung) {
      await nextMessage();
      continue;
    }
    const { answer, missing, failure } = await runAndSave(job);
    if (answer || failure) finish(job, { answer, failure, fault: home.fault });
    else if (missing?.startsWith(HOME)) {
      await home.want(missing).catch(() => finish(job, { failure: "storage" }));
    } else if (missing) {
      if (!loading.has(missing)) loading.set(missing, load(missing));
      suspend(job, loading.get(missing));
    }
  }
}

/** Return the job whose turn it is: the most urgent, and of those the oldest. */
function nextJob() {
  const ready = [...jobs.values()].filter((job) => !job.isLoading);
  return ready.sort((one, other) => one.priority - other.priority).at(0);
}

/** Wait for something to do. If the bell has rung, its message is on the way. */
async function nextMessage() {
  await new Promise((resolve) => {
    wake = () => resolve(undefined);
    if (bell.hasRung) setTimeout(resolve, MESSAGE_LATENCY_MS);
  });
  if (bell.hasRung) bell.reset("");
}

/**
 * @param {Job} job
 * @param {Promise<void>} download
 */
async function suspend(job, download) {
  job.isLoading = true;
  await download.catch(() => finish(job, { failure: "download" }));
  job.isLoading = false;
  wake();
}

/**
 * @param {Job} job
 * @param {object} result
 */
function finish({ id }, result) {
  jobs.delete(id);
  postMessage({ id, ...result });
}

/**
 * @param {any} pyodide
 * @param {any} host
 * @param {Request} request
 * @returns {Attempt}
 */
function attempt(pyodide, host, { method, target, body, language }) {
  const sent = pyodide.toPy(body);
  try {
    const result = host.attempt(method, target, sent, language);
    const [answer, missing] = result.toJs();
    result.destroy();
    const [status, content, fileName] = answer ?? [];
    return { answer: answer && { status, content, fileName }, missing };
  } catch (error) {
    // A fault in a use case fails one request, as on the server. Anything else needs a new worker.
    if (!(error instanceof pyodide.ffi.PythonError)) throw error;
    console.error(String(error));
    return { failure: "fault" };
  } finally {
    sent.destroy();
  }
}

/**
 * Do some work while no other tab saves. Only fairness needs it, so it is safe where a browser has
 * no locks, as on plain HTTP, or refuses them along with its storage.
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
async function exclusively(work) {
  if (!navigator.locks) return work();
  try {
    return await navigator.locks.request(DATABASE, work);
  } catch (error) {
    if (error instanceof DOMException && error.name === "SecurityError") return work();
    throw error;
  }
}
