// Python's data folder. It is in memory, and is kept in step with the browser's storage.

import { Shelf } from "./shelf.js";

/** @import { Change, Entry } from "./shelf.js" */

export const FOLDER = "/browser";
export const BLOCK = 16_384; // Bytes.

export const NOT_KEPT =
  "Nothing was changed, because this browser’s storage is full or blocked. Make room, or let " +
  "Upcard use it, and try again.";
const UNSAVED = "You can play on, but nothing is being saved";
const FULL = `This browser’s storage is full. ${UNSAVED} until there is room.`;
export const BLOCKED = `This browser does not let Upcard use its storage. ${UNSAVED}.`;

export class Folder {
  /** Why changes are not being saved, if they are not. */
  trouble = "";
  #fs;
  #shelf;
  /** @type {Map<string, Entry>} Each file as it was last read from the shelf or put there. */
  #shelved = new Map();
  /** @type {Map<object, Set<number>>} The blocks written since, by the file's node. */
  #written = new Map();

  /**
   * @param {any} fs Emscripten's file system.
   * @param {string} name The name of the storage.
   */
  constructor(fs, name) {
    this.#fs = fs;
    this.#shelf = new Shelf(name);
    fs.mkdirTree(FOLDER);
    const write = fs.write;
    fs.write = (/** @type {any} */ stream, /** @type {any[]} */ ...rest) => {
      const start = rest[3] ?? stream.position;
      const count = write(stream, ...rest);
      if (stream.path.startsWith(`${FOLDER}/`)) this.#note(stream.node, start, start + count);
      return count;
    };
  }

  /** Take in what other tabs have saved. True if that wrote over changes of ours. */
  async catchUp() {
    const changed = new Set(this.#changedFiles());
    let found;
    try {
      found = await this.#shelf.read((name) => {
        const entry = this.#shelved.get(name);
        return entry && changed.has(name) ? this.#stamped(name, entry.stamp, NaN) : entry;
      });
    } catch (error) {
      this.#failed(error);
      return false;
    }
    const before = this.#shelved;
    this.#shelved = new Map(found.map(({ entry }) => [entry.name, entry]));
    const newer = found.filter(({ entry }) => entry.stamp !== before.get(entry.name)?.stamp);
    for (const { entry, blocks } of newer) {
      const path = `${FOLDER}/${entry.name}`;
      this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      if (changed.has(entry.name) && this.#node(entry.name)) {
        // SQLite trusts its cache of what it wrote itself, unless the file is a new one.
        const old = this.#fs.readFile(path);
        this.#fs.unlink(path);
        this.#fs.writeFile(path, old);
      }
      const stream = this.#fs.open(path, this.#node(entry.name) ? "r+" : "w");
      this.#fs.ftruncate(stream.fd, entry.size);
      for (const [place, bytes] of blocks)
        this.#fs.write(stream, bytes, 0, bytes.length, place * BLOCK);
      this.#written.delete(stream.node);
      this.#fs.close(stream);
    }
    return newer.some(({ entry }) => changed.has(entry.name));
  }

  /**
   * Put our changes on the disk. False if another tab got there first: then catch up.
   * If the browser refuses, that is the `trouble`, and the next save tries again.
   */
  async save() {
    const changes = this.#changedFiles().map((name) => this.#changeOf(name));
    if (!changes.length) return true;
    try {
      if (!(await this.#shelf.write(changes))) return false;
    } catch (error) {
      this.#failed(error);
      return true;
    }
    for (const { name, entry } of changes) {
      if (entry) this.#shelved.set(name, entry);
      else this.#shelved.delete(name);
    }
    this.#written.clear();
    this.trouble = "";
    return true;
  }

  get hasUnsaved() {
    return this.#changedFiles().length > 0;
  }

  /** Gives a function that takes back every change made from now on that has not been saved. */
  mark() {
    const present = () => this.#changedFiles().filter((name) => this.#node(name));
    const unsaved = new Map(
      present().map((name) => [name, this.#fs.readFile(`${FOLDER}/${name}`)]),
    );
    return () => {
      for (const name of present()) {
        this.#fs.unlink(`${FOLDER}/${name}`);
        if (unsaved.has(name)) this.#fs.writeFile(`${FOLDER}/${name}`, unsaved.get(name));
        else this.#shelved.delete(name); // So catching up reads it anew.
      }
    };
  }

  /** @param {unknown} error */
  #failed(error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    this.trouble = isFull ? FULL : BLOCKED;
  }

  /**
   * @param {object} node
   * @param {number} start
   * @param {number} end
   */
  #note(node, start, end) {
    const places = this.#written.get(node) ?? new Set();
    for (let place = Math.floor(start / BLOCK); place * BLOCK < end; place++) places.add(place);
    this.#written.set(node, places);
  }

  /** @param {string} name */
  #node(name) {
    return this.#fs.analyzePath(`${FOLDER}/${name}`).object;
  }

  #changedFiles() {
    if (!this.#written.size) return [];
    const names = this.#namesIn(FOLDER);
    const nodes = new Set(names.map((name) => this.#node(name)));
    // SQLite's journal comes and goes.
    for (const node of this.#written.keys()) if (!nodes.has(node)) this.#written.delete(node);
    const removed = [...this.#shelved.keys()].filter((name) => !names.includes(name));
    return [...names.filter((name) => this.#written.has(this.#node(name))), ...removed];
  }

  /**
   * @param {string} folder
   * @returns {string[]}
   */
  #namesIn(folder) {
    /** @type {string[]} */
    const names = this.#fs.readdir(folder).filter((/** @type {string} */ name) => name[0] !== ".");
    return names.flatMap((name) => {
      const path = `${folder}/${name}`;
      const isFolder = this.#fs.isDir(this.#fs.stat(path).mode);
      return isFolder ? this.#namesIn(path) : path.slice(FOLDER.length + 1);
    });
  }

  /**
   * A file's entry as it is now, or none if it has been removed.
   * @param {string} name
   * @param {number} stamp
   * @param {number} ofChanged The stamp for the blocks that are not as on the shelf.
   * @returns {Entry | undefined}
   */
  #stamped(name, stamp, ofChanged) {
    const node = this.#node(name);
    if (!node) return undefined;
    const { size } = this.#fs.stat(`${FOLDER}/${name}`);
    const [old, written] = [this.#shelved.get(name), this.#written.get(node)];
    const stamps = Array.from({ length: Math.ceil(size / BLOCK) }, (_, place) => {
      const resized = size !== old?.size && (place + 1) * BLOCK > Math.min(size, old?.size ?? 0);
      return !old || resized || written?.has(place) ? ofChanged : old.stamps[place];
    });
    return { name, size, stamp, stamps };
  }

  /**
   * @param {string} name
   * @returns {Change}
   */
  #changeOf(name) {
    const stamp = Math.random();
    const entry = this.#stamped(name, stamp, stamp);
    const blocks = new Map();
    if (entry) {
      const stream = this.#fs.open(`${FOLDER}/${name}`, "r");
      for (const place of entry.stamps.keys()) {
        if (entry.stamps[place] !== stamp) continue;
        const bytes = new Uint8Array(Math.min(BLOCK, entry.size - place * BLOCK));
        this.#fs.read(stream, bytes, 0, bytes.length, place * BLOCK);
        blocks.set(place, bytes);
      }
      this.#fs.close(stream);
    }
    return { name, over: this.#shelved.get(name)?.stamp, entry, blocks };
  }
}
