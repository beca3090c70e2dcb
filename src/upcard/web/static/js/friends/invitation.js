// The code that guests scan, and the address for those who cannot.

import { el, fill, options } from "../parts/dom.js";
import { picture } from "../parts/files.js";

/** Only the host knows which of the computer's networks the phones are on. @param {Py.app_state.Way[]} ways */
export function invitation(ways) {
  const [code, address] = [el("div", { class: "qr" }), el("p", { class: "address" })];
  const captions = Object.fromEntries(ways.map(({ caption }, n) => [n, caption]));
  const network = el("select", { "aria-label": "Network", onchange: show }, options(captions));
  function show() {
    const { url, svg } = ways[Number(network.value)];
    const [, computer, path] = url.match(/^http:\/\/(.*\/)(.*)/) ?? [];
    fill(code, picture(new Blob([svg], { type: "image/svg+xml" }), "The QR code to join"));
    fill(address, computer, el("wbr"), path);
  }
  show();
  return [code, el("div", {}, el("h2", {}, "Scan to join"), address, ways.length > 1 && network)];
}
