// What a page and its workers say to each other.

/** @typedef {{path: string, size: number}} Pack */

/**
 * @typedef {object} Build What build.py writes into each page, and the address of the site.
 * @property {string} root
 * @property {string} version
 * @property {string} runtime The folder of Pyodide's scripts.
 * @property {Pack[]} first Python, and then the packages that the first card needs.
 * @property {Pack} numpy
 */

/**
 * @typedef {object} Start The first message to a worker.
 * @property {Build} start
 * @property {boolean} deals Whether it must stay free for moves.
 */

/**
 * @typedef {object} Question
 * @property {number} id
 * @property {string} method
 * @property {string} path With its query.
 * @property {Uint8Array} body
 * @property {Uint8Array} [session] From a worker that deals: a copy of the game to think about.
 */

/** @typedef {{drop: number}} Drop The answer to this question is no longer wanted. */

/**
 * @typedef {object} Answer
 * @property {number} id
 * @property {number} status
 * @property {Record<string, string>} headers
 * @property {string | Uint8Array<ArrayBuffer>} content
 */

/** @typedef {{what: string, share: number, isStuck?: boolean}} Loading */

/**
 * @typedef {object} News Sent ahead of each answer, and while a question waits for a download.
 * @property {string} [trouble] Why nothing is being saved.
 * @property {boolean} [inRound]
 * @property {Loading | null} [loading]
 */

/**
 * @param {number} id
 * @param {string} error
 * @returns {Answer}
 */
export const failure = (id, error) => ({
  id,
  status: 503,
  headers: {},
  content: JSON.stringify({ error }),
});

export const NO_DOWNLOAD =
  "Part of Upcard could not be downloaded. Check the connection, and load the page again.";
export const NO_START =
  "Upcard cannot start in this browser. It needs Chrome 112, Firefox 121, Safari 16.4 or newer, " +
  "with WebAssembly allowed.";
