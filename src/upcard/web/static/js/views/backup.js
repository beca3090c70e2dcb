// Everything as one file, and rounds to and from another Upcard.

import { get, upload } from "../parts/api.js";
import { mine } from "../parts/choices.js";
import { openDialog } from "../parts/dialog.js";
import { button, el, fill, markup, partsOf } from "../parts/dom.js";
import { fileButton, save } from "../parts/files.js";
import { heading } from "../parts/heading.js";
import { whereKept } from "../parts/transport.js";
import { attempt } from "../parts/waiting.js";

const viewMarkup = () => markup`
  <p id="error" class="error" role="alert"></p>
  <p id="done" class="good" role="status"></p>
  <div id="jobs" class="columns">
    <section class="panel stack">
      <h2>Everything</h2>
      <p>One file with your game, your chips, your tables, <span id="rounds">your rounds</span> and your progress.</p>
      <div id="everything" class="row"></div>
    </section>
    <section class="panel stack">
      <h2>Only the rounds</h2>
      <p>Export your rounds here, and import the file on the other device. Each round is added once, and nothing else changes.</p>
      <div id="only-rounds" class="row"></div>
    </section>
    <section class="panel stack">
      <h2>Where it is kept</h2>
      <div id="where" class="stack muted"></div>
    </section>
  </div>`;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const about = "Keep your game safe, and carry your history between phone and computer.";
  root.append(heading("Backup", about), viewMarkup());
  const $ = partsOf(root);

  async function showRounds() {
    const { rounds } = await get("backup", {}, signal);
    const counted = `your ${rounds.toLocaleString("en")} ${rounds === 1 ? "round" : "rounds"}`;
    fill($("rounds"), rounds ? counted : "your rounds");
  }

  async function showWhere() {
    fill($("where"), ...(await whereKept()).map((line) => el("p", {}, line)));
  }

  /**
   * One job at a time.
   * @param {string} doing
   * @param {() => Promise<{ message: string } | File>} job
   */
  async function run(doing, job) {
    const buttons = $("jobs").querySelectorAll("button");
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    for (const each of buttons) each.disabled = true;
    for (const id of ["error", "done"]) fill($(id));
    const work = async () => {
      const result = await job();
      if (result instanceof File) return save(result);
      await Promise.all([mine.catchUp(), showRounds()]).catch(() => {}); // The job is done even so.
      fill($("done"), result.message);
    };
    await attempt(work, $("error"), doing);
    for (const each of buttons) each.disabled = false;
    focused?.focus();
  }

  /** @param {File} file */
  function confirmRestore(file) {
    const lost = `Your game, your chips, your tables, ${$("rounds").textContent} and your progress`;
    const name = el("b", { class: "file-name" }, file.name);
    openDialog({
      title: "Replace everything?",
      body: el(
        "p",
        {},
        `${lost} will give way to those in `,
        name,
        ". To add only its rounds, import it instead.",
      ),
      confirm: "Replace",
      submit: () => void run("Restoring the backup…", () => upload("backup/restore", file)),
    });
  }

  const exported = (/** @type {boolean} */ csv) =>
    run("Exporting your rounds…", () => get("backup/export", { csv }));
  fill(
    $("everything"),
    button("Save a backup", () => run("Making the backup…", () => get("backup/file")), {
      class: "primary",
    }),
    fileButton("Restore a backup…", ([file]) => confirmRestore(file)),
  );
  fill(
    $("only-rounds"),
    button("Export rounds", () => exported(false)),
    fileButton("Import rounds…", ([file]) =>
      run("Importing the rounds…", () => upload("backup/import", file)),
    ),
    button("CSV for a spreadsheet", () => exported(true), { class: "quiet" }),
  );
  attempt(showRounds, $("error"));
  showWhere();
  addEventListener("upcard-kept", showWhere, { signal });
}
