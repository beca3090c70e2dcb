// The line to a shared table. Every change is pushed down it, and it mends itself when it drops.

import { partsOf, tell } from "../parts/dom.js";
import { pushed, reach } from "../parts/transport.js";

const SILENCE = 12_000; // Milliseconds. The server speaks more often than this.
const TRY_AGAIN_AFTER = 1000;
const LOST = "The table is not answering. Your seat is kept, and this page keeps trying.";

/**
 * @param {string} path
 * @param {object} hearer
 * @param {(update: Py.shared_screen.Update) => void} hearer.onUpdate
 * @param {(why: string) => void} hearer.onEnd The server will not have this screen.
 */
export function listen(path, { onUpdate, onEnd }) {
  const offline = partsOf(document.body)("offline");
  const ended = new AbortController();
  /** @type {ReturnType<typeof pushed> | undefined} */
  let source;
  let timer = 0;
  let tries = 0;

  /** @param {number} milliseconds */
  function connectAfter(milliseconds) {
    clearTimeout(timer);
    if (!ended.signal.aborted) timer = setTimeout(connect, milliseconds);
  }

  /** @param {string} why */
  function end(why) {
    if (ended.signal.aborted) return;
    ended.abort();
    clearTimeout(timer);
    source?.close();
    tell(offline, "");
    onEnd(why);
  }

  /** An event source does not say why it failed, so a plain request asks. */
  async function dropped() {
    source?.close();
    connectAfter(TRY_AGAIN_AFTER);
    const reply = await reach(path === "host" ? "host/tables" : "guest/me").catch(() => null);
    if (reply?.status === 403 || (reply?.ok && (await reply.json()).is_here === false)) end("");
  }

  function connect() {
    source?.close();
    if (tries++) tell(offline, LOST);
    connectAfter(SILENCE);
    source = pushed(`${path}/events`);
    source.onerror = dropped;
    source.addEventListener("ping", () => connectAfter(SILENCE));
    source.addEventListener("end", ({ data }) =>
      data === '""' ? dropped() : end(JSON.parse(data)),
    );
    source.addEventListener("table", ({ data }) => {
      tries = 0;
      tell(offline, "");
      connectAfter(SILENCE);
      onUpdate(JSON.parse(data));
    });
  }

  // A phone that has slept may not know that its line is dead.
  for (const event of ["visibilitychange", "online"])
    addEventListener(event, () => document.hidden || connect(), { signal: ended.signal });
  connect();
}
