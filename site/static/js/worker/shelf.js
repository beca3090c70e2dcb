// Files in IndexedDB, in blocks, so that a move writes only what it changed.
//
// Every write has a random stamp. A file's entry lists the stamps of its blocks, which tells a tab
// what other tabs have changed.

/** @typedef {{name: string, size: number, stamp: number, stamps: number[]}} Entry */
/** @typedef {Map<number, Uint8Array>} Blocks By their place in the file. */
/** @typedef {{name: string, over?: number, entry?: Entry, blocks: Blocks}} Change */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Shelf {
  #name;
  /** @type {IDBDatabase | undefined} Keeps the browser's file open between transactions. */
  #idle;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /**
   * Every file, with those of its blocks that differ from the known ones, all from one moment.
   * @param {(name: string) => Entry | undefined} known
   * @returns {Promise<{entry: Entry, blocks: Blocks}[]>}
   */
  async read(known) {
    const transaction = await this.#begin("readonly");
    const store = transaction.objectStore("blocks");
    /** @type {Entry[]} */
    const entries = await resultOf(transaction.objectStore("files").getAll());
    const withBlocks = async (/** @type {Entry} */ entry) => {
      const { name, stamp, stamps } = entry;
      const mine = known(name);
      if (mine?.stamp === stamp) return { entry, blocks: new Map() };
      const places = [...stamps.keys()].filter((place) => stamps[place] !== mine?.stamps[place]);
      const found = await (mine
        ? Promise.all(places.map((place) => resultOf(store.get([name, place]))))
        : resultOf(store.getAll(blocksFrom(name, 0))));
      return { entry, blocks: new Map(places.map((place, n) => [place, found[n]])) };
    };
    return Promise.all(entries.map(withBlocks));
  }

  /**
   * Put all the changes on the disk, or none. A change with no entry removes its file.
   * False if another tab has written to one of the files since the stamp that `over` gives.
   * @param {Change[]} changes
   */
  async write(changes) {
    const transaction = await this.#begin("readwrite");
    const [files, store] = ["files", "blocks"].map((name) => transaction.objectStore(name));
    /** @type {(Entry | undefined)[]} */
    const stored = await Promise.all(changes.map(({ name }) => resultOf(files.get(name))));
    if (changes.some(({ over }, n) => stored[n]?.stamp !== over)) return false;
    try {
      for (const [n, { name, entry, blocks }] of changes.entries()) {
        for (const [place, bytes] of blocks) store.put(bytes, [name, place]);
        const kept = entry?.stamps.length ?? 0;
        if (kept < (stored[n]?.stamps.length ?? 0)) store.delete(blocksFrom(name, kept));
        if (entry) files.put(entry);
        else files.delete(name);
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      transaction.commit();
    });
    return true;
  }

  /**
   * Each transaction has a connection that closes after it. With a lasting one, WebKit at times
   * leaves the storage locked when the worker is ended.
   * @param {IDBTransactionMode} mode
   */
  async #begin(mode) {
    if (!this.#idle) this.#idle = await this.#open();
    const database = await this.#open();
    const transaction = database.transaction(["files", "blocks"], mode, { durability: "strict" });
    database.close();
    return transaction;
  }

  async #open() {
    const request = indexedDB.open(this.#name, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("files", { keyPath: "name" });
      request.result.createObjectStore("blocks");
    };
    const database = await resultOf(request);
    database.onversionchange = () => database.close();
    return database;
  }
}

/**
 * @param {string} name
 * @param {number} first
 */
const blocksFrom = (name, first) => IDBKeyRange.bound([name, first], [name, Infinity]);
