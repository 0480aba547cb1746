/**
 * The worker: it runs the page's requests through Python, one at a time and the most urgent first.
 *
 * A search runs undisturbed until the page has something to say. Its request is then abandoned,
 * and run again when its turn comes back. What a request wrote is stored before it is answered.
 */

import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { Bell } from "./bell";
import { type Fault, HOME, HomeFolder } from "./home-folder";
import { exclusively } from "./locks";
import { NotArrived } from "./packs";
import { startPython } from "./python";
import { DATABASE, RECORD } from "./stored-files";
import type { Turns } from "./timed-turns";

export interface Request {
  method: string;
  target: string;
  body: Uint8Array;
  language: string;
  /** Whether to undo whatever it writes. */
  isTrial?: boolean;
  turns?: Turns;
}

export interface Result {
  answer?: { status: number; content: Uint8Array<ArrayBuffer>; fileName?: string };
  /** Why there is no answer. */
  failure?: "download" | "fault" | "storage";
  wrote?: boolean;
  fault?: Fault;
  /** The stored record's, afterwards. */
  stamp?: number;
  turns?: Turns;
}

export type News =
  | ({ id: number } & Result)
  | { progress: { loaded: number; total: number } | null }
  | { ready: true }
  | { crash: string; isOffline: boolean };

/** How one run of a request ended. It is empty if the run was interrupted. */
type Attempt = Result & { missing?: string };

interface Job {
  id: number;
  request: Request;
  /** That of its engine work. Lower is more urgent. */
  priority: number;
  /** Whether it waits for a file, or for the helpers. */
  isLoading?: boolean;
}

const NOT_YET_RUN = -1;
const MESSAGE_LATENCY_MS = 200;

const jobs = new Map<number, Job>();
/** Downloads under way, so that two requests for one file share one. */
const loading = new Map<string, Promise<void>>();
const bell = new Bell();
let wake = () => {};

const tell = (news: News) => postMessage(news);
const crash = (error: unknown) =>
  tell({ crash: String(error), isOffline: error instanceof NotArrived });

addEventListener("message", ({ data: { id, request, bell: token } }) => {
  if (request) jobs.set(id, { id, request, priority: NOT_YET_RUN });
  else jobs.delete(id);
  bell.reset(token);
  wake();
});
// Pyodide lets some failures to start go unhandled.
self.onunhandledrejection = (event) => {
  event.preventDefault();
  crash(event.reason);
};
serve().catch(crash);

async function serve() {
  const given = new URLSearchParams(self.name);
  const python = await startPython(
    (loaded, total) => tell({ progress: { loaded, total } }),
    () => bell.listen(),
    given.get("language") ?? undefined,
    Number(given.get("cores")),
  );
  self.onunhandledrejection = null;
  const home = new HomeFolder(python.pyodide.FS);
  let running: Job;
  const host = python.pyodide
    .pyimport("outflank.hosts.browser.host")
    .Host(`${HOME}/${RECORD}`, python.kernels, (priority: number) => {
      running.priority = priority;
      return nextJob() === running;
    });
  tell({ progress: null });
  tell({ ready: true });

  /** Run a job on the latest record. Unless it is answered, it leaves no trace. */
  async function run(job: Job): Promise<Attempt> {
    if (await home.refresh()) host.reopen();
    running = job;
    const outcome = jobs.has(job.id) ? attempt(python.pyodide, host, job.request) : {};
    const wrote = home.hasChanges;
    if ((!outcome.answer || job.request.isTrial) && home.rollBack()) host.reopen();
    return { ...outcome, wrote };
  }

  /** Store what a job wrote. If another tab has saved first, undo it and return false. */
  async function save() {
    if (!home.hasChanges || (await home.save())) return true;
    if (home.rollBack()) host.reopen();
    return false;
  }

  async function runAndSave(job: Job) {
    const outcome = await run(job);
    if (!home.hasChanges || (await exclusively(DATABASE, save))) return outcome;
    // The other tab must wait this time, or a slow request might never get in.
    return exclusively(DATABASE, async (): Promise<Attempt> => {
      const again = await run(job);
      return (await save()) ? again : {};
    });
  }

  function load(path: string) {
    const download =
      loading.get(path) ??
      python.load(path).finally(() => {
        loading.delete(path);
        tell({ progress: null });
      });
    loading.set(path, download);
    return download;
  }

  for (;;) {
    const job = nextJob();
    if (!job || bell.hasRung) {
      await nextMessage();
      continue;
    }
    const { missing, ...result } = await runAndSave(job);
    python.sweep();
    if (result.answer || result.failure) {
      finish(job, { ...result, fault: home.fault, stamp: home.stamp });
    } else if (missing?.startsWith(HOME)) {
      await home.want(missing).catch(() => finish(job, { failure: "storage" }));
    } else if (missing) suspend(job, load(missing));
  }
}

/** Return the job whose turn it is: the most urgent, and of those the oldest. */
function nextJob() {
  const ready = [...jobs.values()].filter((job) => !job.isLoading);
  return ready.sort((one, other) => one.priority - other.priority).at(0);
}

/** Wait for something to do. If the bell has rung, its message is on the way. */
async function nextMessage() {
  await new Promise<void>((resolve) => {
    wake = resolve;
    if (bell.hasRung) setTimeout(resolve, MESSAGE_LATENCY_MS);
  });
  if (bell.hasRung) bell.reset();
}

async function suspend(job: Job, download: Promise<void>) {
  job.isLoading = true;
  await download.catch(() => finish(job, { failure: "download" }));
  job.isLoading = false;
  wake();
}

function finish({ id }: Job, result: Result) {
  jobs.delete(id);
  tell({ id, ...result });
}

function attempt(pyodide: PyodideAPI, host: PyProxy, request: Request): Attempt {
  const sent = pyodide.toPy(request.body);
  try {
    const { method, target, language } = request;
    const result = host.attempt(method, target, sent, language, JSON.stringify(request.turns));
    const [answer, missing, turns] = result.toJs();
    result.destroy();
    const [status, content, fileName] = answer ?? [];
    return {
      answer: answer && { status, content, fileName },
      missing,
      turns: turns && JSON.parse(turns),
    };
  } catch (error) {
    // A fault in a use case fails one request, as on the server. Anything else needs a new worker.
    if (!(error instanceof pyodide.ffi.PythonError)) throw error;
    console.error(String(error));
    return { failure: "fault" };
  } finally {
    sent.destroy();
  }
}
