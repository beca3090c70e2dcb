// The app's one page. It owns the connection and the navigation, and shows one view at a time.
//
// The views are listed in pages.py, which writes their links. Each is a module in views/.

import { watchConnection } from "./parts/api.js";
import { listenForKeys } from "./parts/buttons.js";
import { mine } from "./parts/choices.js";
import { el, fill, partsOf } from "./parts/dom.js";
import { soundSwitch } from "./parts/sound.js";
import { LOST } from "./parts/transport.js";
import { waitFor } from "./parts/waiting.js";

/** @typedef {{ mount(root: HTMLElement, signal: AbortSignal): unknown }} View */

const $ = partsOf(document.body);
const places = [...$("places").querySelectorAll("a")];
const views = [...$("views").querySelectorAll("a")];
let shown = new AbortController();

/** The link to the view at an address, if there is one. @param {{ pathname: string }} address */
function viewAt({ pathname }) {
  const folder = views[0].pathname;
  if (!pathname.startsWith(folder)) return undefined;
  const name = pathname.slice(folder.length).replace(/\.html$/, "");
  return ["", "index"].includes(name) ? views[0] : views.find((it) => it.dataset.view === name);
}

/** @type {(link: HTMLAnchorElement) => Promise<View>} */
const load = (link) => import(`./views/${link.dataset.view}.js`);

/** @param {HTMLAnchorElement} current */
function markLinks(current) {
  const { place, view } = current.dataset;
  for (const link of views) {
    link.hidden = link.dataset.place !== place;
    link.ariaCurrent = link === current ? "page" : null;
  }
  $("views").hidden = views.filter((link) => !link.hidden).length < 2;
  for (const link of places) link.ariaCurrent = link.text === place ? "true" : null;
  document.body.dataset.view = view;
  document.title = current === views[0] ? "Upcard" : `${current.text} · Upcard`;
}

/** Show the view that the address names. */
async function show() {
  shown.abort();
  const { signal } = (shown = new AbortController());
  const link = viewAt(location) ?? views[0];
  markLinks(link);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // A new root each time, so that what a view draws late is drawn nowhere.
  const root = el("div", { id: "view", class: `${link.dataset.view}-view`, tabindex: -1 });
  Object.assign(root, { role: "region", ariaLabel: link.text, ariaBusy: "true" });
  $("view").replaceWith(root);
  scrollTo(0, 0);
  root.focus({ preventScroll: true });
  try {
    const [view] = await waitFor(
      `Opening ${link.text}…`,
      Promise.all([load(link), mine.follow(signal)]),
    );
    signal.throwIfAborted();
    await view.mount(root, signal);
  } catch (error) {
    if (!signal.aborted) fill(root, failure(/** @type {Error} */ (error)));
  }
  root.ariaBusy = null;
}

/** A browser does not fetch again a script that it failed to get, so only a reload helps. @param {Error} error */
function failure(error) {
  const isRefusal = error.name === "Refusal";
  if (!isRefusal) console.error(error);
  return el(
    "div",
    { class: "panel stack spaced" },
    el("p", { role: "alert" }, isRefusal ? error.message : "This part of Upcard did not load."),
    el("p", {}, el("button", { class: "primary", onclick: () => location.reload() }, "Try again")),
  );
}

addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[href]");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!(link instanceof HTMLAnchorElement) || !isPlain || event.defaultPrevented) return;
  if (link.origin !== location.origin || link.target || !viewAt(link)) return;
  event.preventDefault();
  if (link.href === location.href) return $("view").focus({ preventScroll: true });
  history.pushState(null, "", link.href);
  show();
});
addEventListener("popstate", show);

watchConnection((isLost) => {
  fill($("offline"), isLost && LOST).hidden = !isLost;
});
soundSwitch($("sound"));
listenForKeys();
// The other views are fetched ahead, so that each opens at once. They wait until the first has all
// that it needs, unless the site is stored already: then they can load while Python starts.
const fetchAhead = () =>
  (window.requestIdleCallback ?? setTimeout)(() => {
    for (const link of views) load(link).catch(() => {});
  });
if (navigator.serviceWorker?.controller) fetchAhead();
await show();
fetchAhead();
