// Answers a page's requests with Python, a step at a time. Before each step it takes in what other
// tabs have saved, and what a step changes is on the disk before its answer is sent.
//
// The coach thinks while play goes on, so it has a second worker, and no move waits for it.

import { NO_DOWNLOAD, NO_START, failure } from "../site/messages.js";
import { FOLDER, Folder, NOT_KEPT } from "./folder.js";
import { download, install, startPython } from "./python.js";

/** @import { Answer, Build, Drop, News, Question, Start } from "../site/messages.js" */

const BROKEN = "Something went wrong in Upcard. Your saved game is safe: load the page again.";
const LOOK_EVERY = 30; // Milliseconds of small steps, between looks at the storage and the page.

/** @type {Question[]} Not yet begun: these come first. */
const fresh = [];
/** @type {Question[]} Long work, which takes turns. */
const underWay = [];
/** @type {Set<number>} */
const dropped = new Set();
let wake = () => {};
/** @type {Worker | undefined} */
let thinker;
/** @type {Set<number>} */
const handedOn = new Set();

/** @param {Answer | News} message */
const tell = (message) => self.postMessage(message);

self.onmessage = (/** @type {MessageEvent<Start | Question | Drop>} */ { data }) => {
  if ("start" in data) serve(data.start, data.deals);
  else if ("drop" in data) {
    if (handedOn.delete(data.drop)) thinker?.postMessage(data);
    else dropped.add(data.drop);
  } else fresh.push(data);
  wake();
};

/**
 * @param {Build} build
 * @param {boolean} deals
 */
async function serve(build, deals) {
  /** @type {(question: Question) => Promise<void>} */
  let takeTurn;
  /** @type {Answerer | undefined} */
  let answerer;
  try {
    const pyodide = await startPython(build, (share, isStuck) =>
      tell({ loading: { what: "Upcard", share, isStuck } }),
    );
    answerer = new Answerer(build, deals, pyodide);
    takeTurn = answerer.takeTurn.bind(answerer);
  } catch (error) {
    console.error(error);
    takeTurn = async ({ id }) => tell(failure(id, NO_START));
  }
  for (;;) {
    const question = fresh.shift() ?? underWay.shift();
    if (!question && answerer?.isSimulating) await answerer.simulate().catch(console.error);
    else if (!question) await new Promise((resolve) => (wake = () => resolve(null)));
    else if (dropped.delete(question.id)) answerer?.end(question);
    else
      await takeTurn(question).catch((error) => {
        console.error(error);
        tell(failure(question.id, BROKEN));
      });
  }
}

class Answerer {
  #build;
  #deals;
  #pyodide;
  #folder;
  #transport;
  /** @type {Promise<void> | undefined} */
  #numpy;
  #hasNumpy = false;
  /** @type {WeakMap<Question, any>} Python's job for each question that has been begun. */
  #jobs = new WeakMap();

  /**
   * @param {Build} build
   * @param {boolean} deals
   * @param {any} pyodide
   */
  constructor(build, deals, pyodide) {
    this.#build = build;
    this.#deals = deals;
    this.#pyodide = pyodide;
    this.#folder = new Folder(pyodide.FS, `upcard ${new URL(build.root).pathname}`);
    this.#transport = pyodide.pyimport("upcard.browser").Transport(FOLDER);
  }

  /** @param {Question} question */
  async takeTurn(question) {
    const { id, method, path, body, session } = question;
    const name = path.split("?")[0];
    // A backup must hold what is unsaved too, and only this worker has that.
    const isBackup = name.split("/")[0] === "backup";
    const isForCoach = method === "GET" && /^(coach|bets)\//.test(name) && name !== "coach/systems";
    if (await this.#folder.catchUp()) this.#transport.forget();
    if (this.#deals && isForCoach) return this.#handOn(question);

    const job = this.#jobs.get(question) ?? this.#transport.begin(method, path, body, session);
    this.#jobs.set(question, job);
    // Play can go on unsaved, but a restore or an import that is not kept has not happened.
    const takeBack = isBackup && method === "POST" ? this.#folder.mark() : null;
    const outcome = job.work(LOOK_EVERY / 1000);
    const isSaved = await this.#folder.save();
    // A GET saves only short cuts, which can be lost. A POST starts again from the other tab's data.
    if (outcome === "needs numpy" || (!isSaved && method === "POST")) {
      this.end(question);
      if (outcome === "needs numpy") this.#afterNumpy(question);
      else fresh.unshift(question);
    } else if (outcome === "under way") {
      underWay.push(question);
      await new Promise((resolve) => setTimeout(resolve)); // Lets new questions in.
    } else {
      const reply = job.reply();
      const [status, headers, content] = reply.toJs({ dict_converter: Object.fromEntries });
      reply.destroy();
      this.end(question);
      const isLost = takeBack && status === 200 && this.#folder.hasUnsaved;
      if (isLost) {
        takeBack();
        this.#transport.forget();
      }
      if (!this.#numpy || this.#hasNumpy) tell({ loading: null });
      tell({ trouble: this.#folder.trouble, inRound: this.#transport.in_round });
      tell(isLost ? { ...failure(id, NOT_KEPT), status: 507 } : { id, status, headers, content });
      if (this.#deals) this.#seatComputers();
    }
  }

  /** @returns {boolean} */
  get isSimulating() {
    return this.#transport.is_simulating;
  }

  /** One step of the run that is under way. */
  async simulate() {
    if (await this.#folder.catchUp()) this.#transport.forget();
    this.#transport.simulate();
    await this.#folder.save(); // Index plays, if they were solved.
    await new Promise((resolve) => setTimeout(resolve)); // Lets new questions in.
  }

  /** @param {Question} question */
  end(question) {
    this.#jobs.get(question)?.destroy();
    this.#jobs.delete(question);
  }

  /** Computer players need their chart: have it ready before the first deal. */
  #seatComputers() {
    if (!this.#transport.computers_need_chart) return;
    try {
      if (this.#hasNumpy) this.#transport.solve_for_computers();
      else this.#withNumpy().catch(() => {});
    } catch {
      // The move that needs it will say what is wrong.
    }
  }

  /** Other questions are answered while it is downloaded. @param {Question} question */
  #afterNumpy(question) {
    this.#withNumpy()
      .then(() => fresh.push(question))
      .catch(() => tell(failure(question.id, BROKEN)))
      .finally(() => wake());
  }

  #withNumpy() {
    /** @type {import("./python.js").Progress} */
    const progress = (share, isStuck) => tell({ loading: { what: "the solver", share, isStuck } });
    return (this.#numpy ??= download(this.#build, [this.#build.numpy], progress)
      .then(([files]) => {
        install(this.#pyodide, files);
        this.#pyodide.runPython("import importlib; importlib.invalidate_caches(); import numpy");
        this.#hasNumpy = true;
      })
      .finally(() => tell({ loading: null })));
  }

  /** @param {Question} question */
  #handOn(question) {
    thinker ??= startThinker(this.#build);
    const copy = this.#transport.copy_of_session();
    handedOn.add(question.id);
    thinker.postMessage({ ...question, session: copy?.toJs() });
    copy?.destroy();
  }
}

/** @param {Build} build */
function startThinker(build) {
  const worker = new Worker(import.meta.url, { type: "module" });
  let isStuck = false;
  const giveUp = (/** @type {string} */ why) => {
    for (const id of handedOn) tell(failure(id, why));
    handedOn.clear();
    worker.terminate();
    thinker = undefined; // The next question tries again.
  };
  worker.onerror = (event) => {
    event.preventDefault();
    giveUp(NO_DOWNLOAD);
  };
  worker.onmessage = (/** @type {MessageEvent<Answer | News>} */ { data }) => {
    // The page hears only of a download that has stopped, and of its going on.
    if (!("id" in data)) {
      if (data.loading === undefined || isStuck === Boolean(data.loading?.isStuck)) return;
      isStuck = !isStuck;
      return tell({ loading: isStuck ? data.loading : null });
    }
    if (data.status === 503) giveUp(JSON.parse(String(data.content)).error);
    else if (handedOn.delete(data.id)) tell(data);
  };
  worker.postMessage({ start: build, deals: false });
  return worker;
}
