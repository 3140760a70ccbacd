// Long text is folded out of sight, since a browser freezes for a second to lay out a few megabytes.

import { make } from "./dom.js";
import { label } from "./labels.js";

/** The most characters that a field is made to show. */
const LONGEST_SHOWN = 20_000;

/**
 * Folds the field if its text is long, and unfolds it if not.
 * @param {HTMLTextAreaElement} area
 * @param {string} text What it holds.
 */
export function foldIfLong(area, text) {
  unfold(area);
  if (text.length <= LONGEST_SHOWN) return;
  const show = button("unfold", () => {
    unfold(area);
    area.focus();
  });
  const clear = button("clear", () => {
    area.value = "";
    show.click();
    area.dispatchEvent(new Event("input", { bubbles: true }));
  });
  area.hidden = true;
  area.after(make("div", "folded", make("code", "", `${text.slice(0, 80)}…`), show, clear));
}

/** @param {ClipboardEvent} event */
export function pasteFolded(event) {
  const { target: area, clipboardData } = event;
  const pasted = clipboardData?.getData("text/plain") ?? "";
  if (!(area instanceof HTMLTextAreaElement) || pasted.length <= LONGEST_SHOWN) return;
  event.preventDefault();
  const text = area.value.slice(0, area.selectionStart) + pasted + area.value.slice(area.selectionEnd);
  foldIfLong(area, text);
  area.nextElementSibling?.querySelector("button")?.focus();
  area.value = text;
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {HTMLTextAreaElement} area */
function unfold(area) {
  area.nextElementSibling?.remove();
  area.hidden = false;
}

/**
 * @param {"unfold" | "clear"} name
 * @param {() => void} onclick
 */
function button(name, onclick) {
  const made = Object.assign(make("button", "", label(name)), { type: "button", onclick });
  made.dataset.label = name;
  return made;
}
