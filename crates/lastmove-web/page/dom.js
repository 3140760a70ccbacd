// Finding and making elements. Text only ever enters them as text.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} root
 * @returns {T[]}
 */
export function all(selector, type, root = document) {
  return [...root.querySelectorAll(selector)].flatMap((found) => (found instanceof type ? found : []));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * A message, with what it quotes in backticks set as code.
 * @param {string} message
 */
export function quoting(message) {
  return message.split("`").map((part, index) => (index % 2 ? make("code", "", part) : part));
}

/**
 * Has a screen reader say `text`.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text;
}
