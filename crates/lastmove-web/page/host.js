// What the WebAssembly module calls.

/** Why there is no answer. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {string} field The field at fault, or "" for the question as a whole.
   */
  constructor(message, field) {
    super(message);
    this.field = field;
  }
}

/**
 * @param {string} text How far the work has got.
 * @param {number | undefined} share The same from 0 to 1, where the end is known.
 */
export function report(text, share) {
  postMessage({ kind: "progress", text, share });
}
