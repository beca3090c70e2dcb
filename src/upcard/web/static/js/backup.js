// The backup page.

import { attempt, get, upload } from "./parts/api.js";
import { el, fill } from "./parts/dom.js";
import { download } from "./parts/files.js";
import { moveOldChoices } from "./parts/my-table.js";
import { whereKept } from "./parts/transport.js";

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const dialog = /** @type {HTMLDialogElement} */ (part("confirm"));

/**
 * One job at a time.
 * @param {string} doing
 * @param {() => Promise<{message: string} | void>} job
 */
async function run(doing, job) {
  const buttons = part("jobs").querySelectorAll("button");
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  for (const button of buttons) button.disabled = true;
  fill(part("error"));
  part("done").textContent = `${doing}…`;
  let message = "";
  const isDone = await attempt(async () => (message = (await job())?.message ?? ""));
  part("done").textContent = message;
  for (const button of buttons) button.disabled = false;
  focused?.focus();
  if (isDone) await show();
}

/**
 * @param {string} name Of the button, which opens its hidden input.
 * @param {(file: File) => void} use
 */
function onFile(name, use) {
  const input = /** @type {HTMLInputElement} */ (part(`${name}-file`));
  part(name).onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.length) use(input.files[0]);
    input.value = "";
  };
}

async function show() {
  await attempt(async () => {
    const { rounds } = await get("backup");
    const words = `your ${rounds.toLocaleString("en")} ${rounds === 1 ? "round" : "rounds"}`;
    part("rounds").textContent = rounds ? words : "your rounds";
  });
  const lines = await whereKept();
  fill(
    part("where"),
    lines.map((line) => el("p", {}, line)),
  );
}

part("back-up").onclick = () => run("Backing up", () => download("backup/file"));
part("export").onclick = () => run("Exporting", () => download("backup/export"));
part("export-csv").onclick = () => run("Exporting", () => download("backup/export", { csv: "1" }));
onFile("import", (file) => run("Importing", () => upload("backup/import", file)));
onFile("restore", (file) => {
  part("rounds-lost").textContent = part("rounds").textContent;
  part("file-name").textContent = file.name;
  part("replace").onclick = () => {
    dialog.close();
    run("Restoring", () => upload("backup/restore", file));
  };
  dialog.showModal();
});
part("cancel").onclick = () => dialog.close();

await moveOldChoices(); // So that a backup has them.
await show();
