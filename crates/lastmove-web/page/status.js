// What the page says in place of an answer: that it is working, or why it has stopped.

import { announce, byId, quoting } from "./dom.js";
import { label } from "./labels.js";

/** @import { Progress } from "./messages.js" */

/** Work shorter than this shows no progress, which would only flicker. */
const QUIET_MS = 250;

const sheet = byId("sheet");
const bar = /** @type {HTMLProgressElement} */ (sheet.querySelector("progress"));
let timer = 0;

export function isWorking() {
  return sheet.ariaBusy === "true";
}

export function startWorking() {
  showProgress({ kind: "progress", text: label("working") });
  if (isWorking()) return;
  sheet.ariaBusy = "true";
  timer = setTimeout(() => {
    byId("working").hidden = false;
    byId("notice").hidden = true;
    announce(label("working"));
  }, QUIET_MS);
}

/** @param {Progress} progress */
export function showProgress({ text, share }) {
  byId("progress").textContent = text;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

export function stopWorking() {
  clearTimeout(timer);
  sheet.ariaBusy = null;
  byId("working").hidden = byId("notice").hidden = true;
}

/**
 * @param {string} message
 * @param {boolean} canRetry Whether asking again could help.
 */
export function notify(message, canRetry = false) {
  byId("notice-text").replaceChildren(...quoting(message));
  byId("notice").hidden = false;
  byId("retry").hidden = !canRetry;
  announce(message);
}
