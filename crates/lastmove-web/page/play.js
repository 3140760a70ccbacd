// A game against the computer: its board, its remarks, and the clicks and keys that play it.

import { drawCards, drawStones } from "./boards.js";
import { all, announce, byId, make, quoting } from "./dom.js";
import { label } from "./labels.js";

/** @import { View } from "./messages.js" */

const board = byId("board");
const typed = /** @type {HTMLInputElement} */ (byId("entry"));

/** The button that each key presses. Keys go by their place, so a Korean layout works too. */
const KEYS = new Map([
  ["ArrowLeft", "button.card[value=left]"],
  ["ArrowRight", "button.card[value=right], button.card:only-of-type"],
  ["KeyH", "#hint"],
  ["KeyU", "#undo"],
  ["KeyN", "#again"],
]);

/**
 * @param {(entry: string) => void} enter
 * @param {() => void} restart
 */
export function listenToPlayer(enter, restart) {
  board.onclick = ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (button) enter(button.value);
  };
  byId("hint").onclick = () => enter("hint");
  byId("undo").onclick = () => enter("undo");
  byId("again").onclick = restart;
  byId("typed").onsubmit = (event) => {
    event.preventDefault();
    if (typed.value.trim()) enter(typed.value);
    typed.value = "";
  };
  addEventListener("keydown", press);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const selector = KEYS.get(event.code);
  const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
  const isChord = event.altKey || event.ctrlKey || event.metaKey;
  if (!selector || isTyping || isChord || byId("play").hidden || byId("play").inert) return;
  for (const button of all(selector, HTMLElement)) {
    event.preventDefault();
    button.click();
  }
}

/** @param {View} view */
export function showView(view) {
  const focused = document.activeElement;
  const wasPlaying = byId("play").contains(focused);
  const choices = view.is_over ? [] : view.choices;
  board.className = view.board.game;
  board.replaceChildren(
    ...(view.board.game === "cards"
      ? drawCards(view.board, choices)
      : drawStones(view.board, choices)),
  );

  const remarks = view.remarks.filter(({ kind }) => kind !== "help");
  byId("remarks").replaceChildren(...remarks.map(({ kind, text }) => make("li", kind, ...quoting(text))));
  byId("prompt").textContent = view.prompt;
  byId("typed").hidden = view.is_over || view.board.game === "cards";
  byId("hint").toggleAttribute("disabled", view.is_over);
  byId("undo").toggleAttribute("disabled", !view.can_undo);
  document.title = `${label("against")} · lastmove`;
  announce([...remarks.map(({ text }) => text), view.position].join(" "));

  // Whoever plays by keyboard must not be thrown back to the top of the page.
  if (wasPlaying && (!focused?.checkVisibility() || focused.matches(":disabled"))) board.focus();
}
