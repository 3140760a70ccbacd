// The form, read and filled as the parameters of a link.

import { all, byId, make, quoting } from "./dom.js";
import { folded, pasteFolded, put } from "./fold.js";

export const form = /** @type {HTMLFormElement} */ (byId("question"));

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const OPTIONAL = ["start-index", "mod", "seed"];

const controls = /** @type {Control[]} */ (all("[name]", HTMLElement, form));
const complaint = Object.assign(make("p", "complaint"), { id: "complaint" });

// After a click, the arrow keys are for the game, not for moving on to the next question.
form.addEventListener("click", ({ target, detail: clicks }) => {
  if (clicks > 0 && target instanceof HTMLInputElement && target.type === "radio") target.blur();
});
form.addEventListener("paste", pasteFolded);

/** @param {string} name */
export function field(name) {
  return /** @type {Control | RadioNodeList} */ (form.elements.namedItem(name));
}

/**
 * Shows the fields of the chosen question. The others are disabled, which keeps them out of links.
 */
export function arrange() {
  const [ask, by] = [field("ask").value, field("by").value];
  /** @param {HTMLElement} element */
  const isForAsk = (element) => (element.dataset.for ?? "").split(" ").includes(ask);
  for (const part of all("[data-for]", HTMLElement, form)) {
    part.hidden = !isForAsk(part) || (part.dataset.by ?? by) !== by;
  }
  for (const control of controls) {
    control.disabled = control.closest("[data-for][hidden]") !== null;
  }
  for (const tab of all("nav button", HTMLElement)) {
    tab.ariaCurrent = String(isForAsk(tab));
  }
}

/** The question as it stands. An optional field that is blank is left out. */
export function read() {
  const question = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    if (value !== "" || !OPTIONAL.includes(name)) question.set(name, folded.get(name) ?? String(value));
  }
  return question;
}

/**
 * Fills the form from a link. What the link lacks, or a menu does not offer, is as it began.
 * @param {URLSearchParams} link
 */
export function fill(link) {
  form.reset();
  field("seed").value = "";
  for (const control of controls) {
    const value = link.get(control.name);
    if (control instanceof HTMLTextAreaElement) {
      put(control, value ?? control.defaultValue);
    } else if (value === null) {
      continue;
    } else if (control instanceof HTMLSelectElement) {
      control.value = value;
      control.selectedIndex = Math.max(control.selectedIndex, 0);
    } else if (control.type === "radio") {
      if (control.value === value) control.checked = true;
    } else if (control.type === "checkbox") {
      control.checked = !["", "0", "off", "false"].includes(value);
    } else {
      // A one-line field would drop line ends, and so join the numbers around them.
      control.value = value.replace(/[\r\n]+/g, " ");
    }
  }
}

/**
 * Puts `message` under the field called `name`, and returns whether there is such a field.
 * @param {string} name
 * @param {string} message
 */
export function complain(name, message) {
  const control = controls.find((each) => each.name === name && each.type !== "hidden");
  if (!control) return false;
  complaint.replaceChildren(...quoting(message));
  control.parentElement?.after(complaint);
  control.ariaInvalid = "true";
  control.setAttribute("aria-describedby", complaint.id);
  return true;
}

export function withdrawComplaint() {
  complaint.remove();
  for (const control of controls) {
    control.ariaInvalid = null;
    control.removeAttribute("aria-describedby");
  }
}
