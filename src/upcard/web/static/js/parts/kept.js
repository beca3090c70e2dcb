// What this browser keeps over a reload: forms as they were left, and switches. Choices of table
// and player are not here, but in the store.

/** @param {string | null} json */
function parsed(json) {
  try {
    return JSON.parse(json ?? "");
  } catch {
    return json || null;
  }
}

// Where storage is blocked or full, the window's name still outlasts a reload.
const inTab = () => (window.name.startsWith("{") ? parsed(window.name) : {});

/** The value last kept under a name, or null. @param {string} name */
export function kept(name) {
  try {
    return inTab()[name] ?? parsed(localStorage.getItem(name));
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  const others = inTab();
  try {
    localStorage.setItem(name, JSON.stringify(value));
    if (!Object.hasOwn(others, name)) return;
  } catch {
    // The tab keeps it.
  }
  window.name = JSON.stringify({ ...others, [name]: value });
}

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement}
 */
const isTicked = (field) => field.type === "checkbox";

/** @param {Field} field */
const stateOf = (field) => (isTicked(field) ? field.checked : field.value);

/** @param {Element} field */
const unfold = (field) => field.closest("details")?.setAttribute("open", "");

/**
 * Fill a form's named fields as they were last left, and keep them from now on. A folded section
 * opens if a field in it is restored or invalid. True if there was a form to restore.
 * @param {HTMLFormElement} form
 */
export function keepForm(form) {
  const name = `form ${document.body.dataset.view}-page ${form.getAttribute("id")}`;
  const fields = /** @type {Field[]} */ ([...form.querySelectorAll(":is(input, select)[name]")]);
  const before = kept(name);
  for (const field of fields) {
    const state = before?.[field.name] ?? stateOf(field);
    const isOffered = !("options" in field) || [...field.options].some((it) => it.value === state);
    if (state === stateOf(field) || !isOffered) continue;
    Object.assign(field, isTicked(field) ? { checked: state === true } : { value: state });
    unfold(field);
  }
  /** A field that was left at its example is not kept, so that the example can follow the table. */
  const isTyped = (/** @type {Field} */ it) => "options" in it || stateOf(it) !== it.defaultValue;
  const save = () =>
    keep(name, Object.fromEntries(fields.filter(isTyped).map((it) => [it.name, stateOf(it)])));
  form.addEventListener("input", save);
  form.addEventListener("submit", save);
  form.addEventListener("invalid", ({ target }) => unfold(/** @type {Field} */ (target)), true);
  return before !== null;
}

/**
 * Fill a field as if the player had, so that it is kept and any report hears of it.
 * @param {Field} field
 * @param {string} value
 */
export function setField(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A form's named fields, without the blank ones. @param {HTMLFormElement} form */
export const filledIn = (form) =>
  Object.fromEntries(
    [...new FormData(form)].map(([name, it]) => [name, String(it).trim()]).filter(([, it]) => it),
  );
