// Downloading Python, and starting it.

import { refuseUnsafeGc } from "./apple.js";
import { Tables } from "./kernel.js";

/** @import { Build, Pack } from "../site/messages.js" */
/** @typedef {(share: number, isStuck?: boolean) => void} Progress */
/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

class DownloadError extends Error {}

const PACKAGES = "/lib/python3.14/site-packages";
const LONGEST_WAIT = 5000; // Milliseconds between tries at a download.
const SILENCE = 20_000; // Without a byte for so long, a download has been dropped.
const TYPES = { "Content-Type": "application/wasm" };

/**
 * Pyodide, with Upcard and its libraries but no NumPy.
 * @param {Build} build
 * @param {Progress} progress
 * @returns {Promise<any>}
 */
export function startPython(build, progress) {
  const restore = refuseUnsafeGc();
  return load(build, progress).finally(restore);
}

/**
 * @param {Build} build
 * @param {Progress} progress
 */
async function load(build, progress) {
  const runtime = new URL(build.runtime, build.root);
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) =>
    untilItComes(async (tries) => {
      // A browser does not ask twice for a module at one address.
      const address = new URL(tries ? `${name}?${tries}` : name, runtime).href;
      return import(address).catch((error) => {
        throw error instanceof TypeError ? new DownloadError() : error;
      });
    }),
  );
  const [[python, ...packages], { loadPyodide }, emscripten] = await Promise.all([
    download(build, build.first, progress),
    scripts[0],
    scripts[1],
  ]);
  // Pyodide has no way to be handed its files, so its requests for them are answered here.
  const [realFetch, realInstantiate] = [fetch, WebAssembly.instantiateStreaming];
  self.fetch = async (address) =>
    new Response(python.get(String(address).slice(runtime.href.length)), { headers: TYPES });
  try {
    const pyodide = await new Promise((resolve, reject) => {
      // Where its WebAssembly cannot run, Pyodide only warns, and waits for ever.
      WebAssembly.instantiateStreaming = (response, imports) => {
        const instance = realInstantiate(response, imports);
        instance.catch(reject);
        return instance;
      };
      loadPyodide({
        indexURL: runtime.href,
        createPyodideModule: emscripten.default,
      }).then(resolve, reject);
    });
    for (const files of packages) install(pyodide, files);
    pyodide.registerJsModule("upcard_site", {
      fetch_pack: (/** @type {string} */ name) => fetchPack(build, pyodide, name),
      tables: (/** @type {any} */ flattened) => {
        const [facts, arrays] = flattened.toJs({ dict_converter: Object.fromEntries });
        return new Tables(facts, arrays);
      },
    });
    return pyodide;
  } finally {
    [self.fetch, WebAssembly.instantiateStreaming] = [realFetch, realInstantiate];
  }
}

/**
 * Begins to download and install a pack for browser.py, which looks at the state between its steps.
 * @param {Build} build
 * @param {any} pyodide
 * @param {string} name
 */
function fetchPack(build, pyodide, name) {
  const fetching = { state: "under way" };
  downloadOne(build, `${build.runtime}${name}.pack`, () => {})
    .then((files) => install(pyodide, files))
    .then(
      () => (fetching.state = "done"),
      () => (fetching.state = "failed"),
    );
  return fetching;
}

/**
 * @param {any} pyodide
 * @param {Files} files
 */
export function install({ FS }, files) {
  for (const [name, bytes] of files) {
    const path = `${PACKAGES}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes, { canOwn: true });
  }
}

/**
 * The files in each pack. The progress is the share of all their bytes that has arrived.
 * @param {Build} build
 * @param {Pack[]} packs
 * @param {Progress} progress
 */
export function download(build, packs, progress) {
  const total = packs.reduce((sum, { size }) => sum + size, 0);
  const arrived = packs.map(() => 0);
  const share = () => arrived.reduce((sum, bytes) => sum + bytes) / total;
  const whole = (/** @type {Pack} */ pack, /** @type {number} */ n) =>
    untilItComes(
      () => {
        arrived[n] = 0;
        return downloadOne(build, pack.path, (bytes) => {
          arrived[n] += bytes;
          progress(share());
        });
      },
      () => progress(share(), true),
    );
  return Promise.all(packs.map(whole));
}

/**
 * @template T
 * @param {(tries: number) => Promise<T>} fetching
 * @param {() => void} [onDrop]
 */
async function untilItComes(fetching, onDrop) {
  for (let tries = 0; ; tries++) {
    try {
      return await fetching(tries);
    } catch (error) {
      if (!(error instanceof DownloadError)) throw error;
      onDrop?.();
      await new Promise((resolve) => setTimeout(resolve, Math.min(500 * 2 ** tries, LONGEST_WAIT)));
    }
  }
}

/**
 * @param {Build} build
 * @param {string} path
 * @param {(bytes: number) => void} count
 */
async function downloadOne(build, path, count) {
  const address = new URL(path, build.root);
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const chunks = [];
  const dropped = new AbortController();
  let silence = setTimeout(() => dropped.abort(), SILENCE);
  const watch = new TransformStream({
    transform(chunk, next) {
      clearTimeout(silence);
      silence = setTimeout(() => dropped.abort(), SILENCE);
      chunks.push(chunk);
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  const unzip = new DecompressionStream("gzip"); // Its checksum finds a broken download.
  // On a first visit there is no service worker yet, to keep a pack or to find a kept one.
  const kept = await withCaches(() => caches.match(address));
  let bytes;
  try {
    const { body } = kept ?? (await fetch(address, { signal: dropped.signal }));
    bytes = await new Response(body?.pipeThrough(watch).pipeThrough(unzip)).arrayBuffer();
  } catch {
    throw new DownloadError();
  } finally {
    clearTimeout(silence);
  }
  if (!kept)
    await withCaches(async () => {
      const cache = await caches.open(`${build.root} ${build.version}`);
      await cache.put(address, new Response(new Blob(chunks)));
    });
  return unpack(new Uint8Array(bytes));
}

/**
 * The caches may be missing, blocked or full, and Upcard can do without.
 * @template T
 * @param {() => Promise<T>} use
 */
const withCaches = (use) =>
  Promise.resolve()
    .then(use)
    .catch(() => undefined);

/**
 * Undoes `pack` in runtime.py.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Files}
 */
function unpack(bytes) {
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return new Map(index.map(([name, size]) => [name, bytes.subarray(at, (at += size))]));
}
