// The question in the address. It stands after the #, which browsers never send to a server.

/** Longer addresses fail in some browsers and in most programs that pass links on. */
const LONGEST = 64_000;
/** Browsers refuse to change the address many times a second. */
const PAUSE_MS = 350;

let timer = 0;

export function readLink() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * Puts `question` in the address, and returns whether it fits there.
 * @param {URLSearchParams} question
 */
export function writeLink(question) {
  clearTimeout(timer);
  const text = String(question);
  const fits = text.length <= LONGEST;
  history.replaceState(null, "", `#${fits ? text : `ask=${question.get("ask")}`}`);
  return fits;
}

/**
 * Puts `question` in the address once the typing pauses.
 * @param {URLSearchParams} question
 */
export function writeLinkSoon(question) {
  clearTimeout(timer);
  const address = location.href;
  // A link that was followed meanwhile may not have been read yet, and must not be lost.
  timer = setTimeout(() => location.href === address && writeLink(question), PAUSE_MS);
}
