// An answer and its explanation on the page.

import { all, announce, byId, make } from "./dom.js";
import { label } from "./labels.js";

/** @import { Reply } from "./messages.js" */

/** A first line longer than this is set in smaller type. */
const LONGEST_HEADLINE = 70;

/** @param {Reply} reply */
export function showReply({ title = label("answer"), answer, explanation }) {
  byId("title").textContent = title;
  byId("answer").replaceChildren(...typeset(answer.split("\n")));
  // The one place where markup enters the page. The tutor has escaped all text in it.
  byId("explanation").innerHTML = explanation ?? "";
  // A picture out of sight is not laid out (see page.css), but must still take up its room.
  for (const picture of all("svg", SVGSVGElement, byId("explanation"))) {
    const { width, height } = picture.viewBox.baseVal;
    picture.style.aspectRatio = `${width} / ${height}`;
  }
  for (const button of all("[data-saves=svg], [data-saves=html]", HTMLElement)) {
    button.hidden = !explanation;
  }
  document.title = `${title} · lastmove`;
  announce(answer);
}

/**
 * Sets a list of named figures as tiles, and any other answer as a headline with details.
 * @param {string[]} lines
 */
function typeset(lines) {
  const figures = lines.map((line) => /^(.+): (\d{1,30})$/.exec(line) ?? []);
  if (figures.every((figure) => figure.length > 0)) {
    const tiles = figures.map(([, name, value]) =>
      make("div", "", make("dt", "", name), make("dd", "headline", value)),
    );
    return [make("dl", "", ...tiles)];
  }
  const [headline, ...details] = lines;
  return [
    make("p", headline.length > LONGEST_HEADLINE ? "long" : "headline", headline),
    make("p", "details", details.join("\n")),
  ];
}

/** @param {File} file */
export function save(file) {
  const link = Object.assign(make("a", ""), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  // Some browsers read the file only once its download is confirmed.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
