// Ties the page together: any change asks the solver again, and its outcome is shown.

import { all, announce, byId } from "./dom.js";
import { showExamples } from "./examples.js";
import { arrange, complain, field, fill, form, read, withdrawComplaint } from "./form.js";
import { label, language, otherLanguage, setLanguage } from "./labels.js";
import { readLink, writeLink, writeLinkSoon } from "./link.js";
import { listenToPlayer, showView } from "./play.js";
import { save, showReply } from "./reply.js";
import { Solver } from "./solver.js";
import { isWorking, notify, showProgress, startWorking, stopWorking } from "./status.js";

/** @import { Outcome, Progress } from "./messages.js" */

const solver = new Solver(receive);
const sections = { reply: byId("reply"), view: byId("play") };

/** @type {string[]} All that the player has entered in this game. */
let entries = [];
/** The kind of question, and the language, that the page is laid out for. */
let arrangedFor = "";

function question() {
  const fields = read();
  entries.forEach((entry) => fields.append("move", entry));
  fields.set("lang", language());
  return fields;
}

function ask() {
  arrange();
  const kind = field("ask").value;
  if (arrangedFor !== kind + language()) {
    arrangedFor = kind + language();
    showExamples(kind);
    sections.reply.hidden = sections.view.hidden = true;
    byId("sheet").scrollTop = 0;
  }
  const asked = question();
  startWorking();
  solver.ask({ question: [...asked] });
  writeLinkSoon(asked);
}

function askAfresh() {
  entries = [];
  ask();
}

/** @param {Progress | Outcome} message */
function receive(message) {
  if (message.kind === "progress") return showProgress(message);
  if (message.kind === "file") {
    stopWorking();
    return save(message.file);
  }
  const isAnswered = message.kind === "reply" || message.kind === "view";
  settle(isAnswered);
  if (isAnswered) sections[message.kind].hidden = false;
  if (message.kind === "reply") showReply(message);
  else if (message.kind === "view") showView(message.view);
  else if (message.kind === "failed") notify(label("failed"), true);
  else if (complain(message.field, message.message)) announce(message.message);
  else notify(message.message);
}

/**
 * Ends the wait. Without a new answer the old one fades, so that it is not taken for one.
 * @param {boolean} isAnswered
 */
function settle(isAnswered) {
  stopWorking();
  withdrawComplaint();
  sections.reply.inert = sections.view.inert = !isAnswered;
}

function stop() {
  if (!isWorking()) return;
  const wasFocused = document.activeElement === byId("stop");
  solver.cancel();
  settle(false);
  notify(label("stopped"), true);
  if (wasFocused) byId("retry").focus();
}

/** @param {string} locale The language to use unless the link names one. */
function follow(locale) {
  const link = readLink();
  setLanguage(link.get("lang") ?? locale);
  fill(link);
  entries = link.getAll("move");
  ask();
}

async function share() {
  if (!writeLink(question())) return notify(label("tooLongToShare"));
  try {
    await navigator.clipboard.writeText(location.href);
  } catch {
    // The clipboard is open only to secure pages, and only if the visitor allows it.
    return notify(label("notCopied"));
  }
  byId("share").textContent = label("copied");
  announce(label("copied"));
  setTimeout(() => (byId("share").textContent = label("share")), 1500);
}

function offerThemes() {
  const [button, system] = [byId("theme"), matchMedia("(prefers-color-scheme: dark)")];
  system.onchange = () => {
    document.documentElement.className = "";
    button.ariaPressed = String(system.matches);
  };
  button.ariaPressed = String(system.matches);
  button.onclick = () => {
    const isDark = button.ariaPressed !== "true";
    document.documentElement.className = isDark ? "dark" : "light";
    button.ariaPressed = String(isDark);
  };
}

form.oninput = askAfresh;
form.onsubmit = (event) => event.preventDefault();
for (const tab of all("nav button", HTMLElement)) {
  tab.onclick = () => {
    writeLink(question());
    history.pushState(null, "");
    field("ask").value = tab.dataset.opens ?? "";
    askAfresh();
  };
}
for (const button of all("[data-saves]", HTMLElement)) {
  button.onclick = () => {
    if (isWorking()) return;
    startWorking();
    solver.ask({ question: [...question()], extension: button.dataset.saves });
  };
}
listenToPlayer(
  (entry) => {
    // The board on show is out of date until the last entry is answered.
    if (isWorking()) return;
    entries.push(entry);
    ask();
  },
  () => {
    field("seed").value = String(crypto.getRandomValues(new Uint16Array(1))[0]);
    askAfresh();
  },
);
byId("language").onclick = () => {
  setLanguage(otherLanguage());
  ask();
};
byId("share").onclick = share;
byId("stop").onclick = stop;
byId("retry").onclick = ask;
addEventListener("keydown", ({ key }) => key === "Escape" && stop());
addEventListener("hashchange", () => follow(language()));
offerThemes();
follow(navigator.language);
all("main", HTMLElement)[0].hidden = false;
