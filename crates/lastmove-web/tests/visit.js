// Opens the page for a test, and fails the test on an error or on a request that leaves the page.

import assert from "node:assert/strict";
import { after } from "node:test";
import { launch, serve, settled } from "./site.js";

const [server, browser] = await Promise.all([serve(), launch()]);
after(async () => {
  server.stop();
  await browser.close();
});

export const { address } = server;

export function link(fields) {
  return `${address}#${new URLSearchParams(fields)}`;
}

/** Opens the page with these fields in its link, and does not wait for their answer. */
export async function open(test, fields, options = {}) {
  const context = await browser.newContext({ locale: "en-US", ...options });
  const faults = [];
  await context.route(
    (url) => !url.href.startsWith(address),
    (route) => {
      faults.push(`a request for ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  // Whatever the content security policy blocks is reported here.
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(link(fields));
  return page;
}

export async function visit(test, fields, options) {
  const page = await open(test, fields, options);
  await settled(page);
  return page;
}

/** Follows a link within the open page. */
export async function follow(page, fields) {
  await page.evaluate(
    (target) =>
      new Promise((resolve) => {
        addEventListener("hashchange", resolve, { once: true });
        location.href = target;
      }),
    link(fields),
  );
  await settled(page);
}

/** The text that `selector` shows once the page has answered. */
export async function shown(page, selector) {
  await settled(page);
  return page.innerText(selector);
}
