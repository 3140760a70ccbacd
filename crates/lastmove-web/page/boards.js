// Pictures of a position, in which each legal move is a button with its entry as its value.

import { make } from "./dom.js";
import { label } from "./labels.js";

/** @import { CardsBoard, Choice, StonesBoard } from "./messages.js" */

/** A longer row shows only the cards around its two ends. */
const MOST_CARDS = 30;
const MOST_HEAPS = 48;
const MOST_PEBBLES = 60;
const MOST_DIGITS = 24;

/**
 * @param {CardsBoard} board
 * @param {Choice[]} choices
 */
export function drawCards({ cards, owners, you, computer }, choices) {
  const ends = [owners.indexOf(null), owners.lastIndexOf(null)];
  /** @param {number} place */
  const isShown = (place) =>
    cards.length <= MOST_CARDS || ends.some((end) => Math.abs(place - end) <= 3);
  const row = make("div", "row");
  cards.forEach((value, place) => {
    if (isShown(place)) {
      const choice = choices.find((each) => Number(each.place) === place);
      row.append(card(value, owners[place], choice));
    } else if (place === 0 || isShown(place - 1)) {
      row.append(make("span", "gap", "…"));
    }
  });
  return [score("computer", computer), row, score("you", you)];
}

/**
 * @param {string} value
 * @param {"you" | "computer" | null} owner
 * @param {Choice | undefined} choice
 */
function card(value, owner, choice) {
  if (choice) {
    const key = choice.entry === "left" ? "←" : "→";
    return button(choice, "card", value, make("kbd", "", key));
  }
  const whose = owner ? [make("span", "unseen", ` (${label(owner)})`)] : [];
  return make("span", `card ${owner ?? ""}`, value, ...whose);
}

/**
 * @param {"you" | "computer"} side
 * @param {string} points
 */
function score(side, points) {
  return make("p", `score ${side}`, label(side), " ", make("strong", "", points));
}

/**
 * @param {StonesBoard} board
 * @param {Choice[]} choices
 */
export function drawStones({ heaps }, choices) {
  const drawn = heaps.slice(0, MOST_HEAPS).map((size, place) => {
    const own = choices.filter((choice) => Number(choice.place) === place);
    return heap(size, heaps.length > 1 ? `#${place + 1} ` : "", own);
  });
  const rest = heaps.length > MOST_HEAPS ? [make("span", "gap", "…")] : [];
  return [make("div", "heaps", ...drawn, ...rest)];
}

/**
 * @param {string} size
 * @param {string} name
 * @param {Choice[]} choices
 */
function heap(size, name, choices) {
  const isWhole = Number(size) <= MOST_PEBBLES;
  const length = isWhole ? Number(size) : MOST_PEBBLES;
  const pebbles = Array.from({ length }, () => make("i", ""));
  const pile = make("div", isWhole ? "pile" : "pile endless", ...pebbles);

  /** @param {Choice["stones"]} stones */
  const preview = (stones) => {
    const first = Number(stones?.leaves[0] ?? 0);
    const end = first + Number(stones?.take ?? 0);
    pebbles.forEach((pebble, at) => pebble.classList.toggle("going", first <= at && at < end));
  };
  const buttons = choices.map((choice) => {
    const chip = button(choice, "chip", brief(choice));
    chip.onpointerenter = chip.onfocus = () => preview(choice.stones);
    chip.onpointerleave = chip.onblur = () => preview(null);
    return chip;
  });
  const count = make("p", "count", make("small", "", name), short(size));
  return make("div", "heap", pile, count, make("div", "chips", ...buttons));
}

/**
 * A move in symbols: what it takes, and the two parts if it splits the heap.
 * @param {Choice} choice
 */
function brief({ stones }) {
  const { take = "0", leaves = [] } = stones ?? {};
  const taken = take === "0" ? [] : [`−${short(take)}`];
  const parts = leaves.length === 2 ? [leaves.map(short).join(" | ")] : [];
  return [...taken, ...parts].join(" → ");
}

/** @param {string} digits */
function short(digits) {
  return digits.length > MOST_DIGITS ? `${digits.slice(0, 8)}…${digits.slice(-8)}` : digits;
}

/**
 * @param {Choice} choice
 * @param {string} className
 * @param {(Node | string)[]} face
 */
function button(choice, className, ...face) {
  const element = make("button", choice.is_hint ? `${className} hinted` : className, ...face);
  return Object.assign(element, { value: choice.entry, ariaLabel: choice.label, title: choice.label });
}
