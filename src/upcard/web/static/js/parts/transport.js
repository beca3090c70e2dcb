// How a request reaches Python: through the server. The static site has its own file in this place.

/** Milliseconds without an answer, after which the connection is checked. */
export const PATIENCE = 3000;

export const LOST =
  "Upcard is not answering. Check the network, or start it again on the computer. " +
  "This page carries on when it is back.";

/** From when an answer can be expected. */
export const started = Promise.resolve();

/**
 * Like `fetch`, for a path under api/.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export const reach = (path, options) => fetch(`api/${path}`, options);

/** What the server pushes. Only a shared table has any. @param {string} path */
export const pushed = (path) => new EventSource(`api/${path}`);

/** Where the saved data is, and how safe it is there. */
export const whereKept = async () => [
  "Everything is kept on the computer that runs Upcard, and is sent nowhere.",
];
