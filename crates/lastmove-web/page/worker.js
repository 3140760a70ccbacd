// Runs the WebAssembly module, one request at a time, off the page's thread.

import { Problem } from "./host.js";
import { Match, calls, cards, guess, initSync, period, stones, term } from "./lastmove_web.js";

/** @import { Reply } from "./lastmove_web.js" */
/** @import { Outcome, Request } from "./messages.js" */

/** @type {Record<string, (form: Map<string, string>) => Reply | Match>} */
const QUESTIONS = {
  cards,
  stones,
  period,
  term,
  calls,
  guess,
  "play-cards": Match.cards,
  "play-stones": Match.stones,
};

/**
 * The last work, kept so that saving it or making one more move does not repeat it.
 * @type {{ work: Reply | Match, form: Map<string, string>, entries: string[] } | undefined}
 */
let kept;

function forget() {
  kept?.work.free();
  kept = undefined;
}

/**
 * @param {Request} request
 * @returns {Outcome}
 */
function answer({ question, extension }) {
  const form = new Map(question.filter(([name]) => name !== "move"));
  const entries = question.filter(([name]) => name === "move").map(([, entry]) => entry);
  const goesOn =
    kept?.form.size === form.size &&
    [...kept.form].every(([name, text]) => form.get(name) === text) &&
    kept.entries.every((entry, index) => entries[index] === entry);
  if (!goesOn) forget();
  kept ??= { work: QUESTIONS[form.get("ask") ?? ""](form), form, entries: [] };

  const { work } = kept;
  if (work instanceof Match) {
    work.enter(form, entries.slice(kept.entries.length));
    kept.entries = entries;
    return { kind: "view", view: JSON.parse(work.view()) };
  }
  if (extension) {
    const name = `lastmove-${form.get("ask")}.${extension}`;
    return { kind: "file", file: new File([work.file(extension) ?? ""], name) };
  }
  const [title, explanation] = [work.title(), work.explanation()];
  return { kind: "reply", title, answer: work.opening(), explanation };
}

addEventListener("message", ({ data: { module, request } }) => {
  initSync({ module });
  try {
    postMessage(answer(request));
  } catch (error) {
    // Anything else leaves the module unusable, and the page replaces this worker.
    if (!(error instanceof Problem)) throw error;
    forget();
    postMessage({ kind: "problem", message: error.message, field: error.field });
  }
});
