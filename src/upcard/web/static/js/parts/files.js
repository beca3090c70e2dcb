// Files and pictures, to and from Python. They have no address of their own on the static site.

import { button, el } from "./dom.js";

const KEEP_FOR = 60_000; // Milliseconds, for the browser to take the file.

/** @param {File} file */
export function save(file) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FOR);
}

/**
 * @param {Blob} content
 * @param {string} alt
 */
export function picture(content, alt) {
  const src = URL.createObjectURL(content);
  return el("img", { src, alt, onload: () => URL.revokeObjectURL(src) });
}

/**
 * A button that asks for a file.
 * @param {string} words
 * @param {(files: File[]) => unknown} take
 * @param {{ multiple?: boolean, class?: string }} [options]
 */
export function fileButton(words, take, { multiple, ...attributes } = {}) {
  const input = el("input", { type: "file", multiple, hidden: true, "aria-label": words });
  input.onchange = async () => {
    if (input.files?.length) await take([...input.files]);
    input.value = ""; // Or the same file, once corrected, would not count as a change.
  };
  return [button(words, () => input.click(), attributes), input];
}
