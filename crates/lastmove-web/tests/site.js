// The page as `cargo page` serves it on loopback, and a headless Chromium to visit it with.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** Starts the server, and returns the page's address and a way to stop. */
export async function serve() {
  const server = spawn("cargo", ["--quiet", "page", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  for await (const line of createInterface(server.stdout)) {
    return { address: line.match(/http:\S+/)[0], stop: () => server.kill() };
  }
  throw new Error("`cargo page` ended without serving");
}

/** Starts the browser that CHROMIUM names, or else the one on PATH. */
export function launch() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert(executablePath, "put chromium on PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Waits until the page has shown the outcome of its last question. */
export function settled(page) {
  return page.waitForSelector("main:not([hidden]) #sheet:not([aria-busy])", { state: "attached" });
}

/** The fields of the page that ask what these arguments ask of the command. */
export function fieldsOf([command, ...rest]) {
  const fields = { ask: command === "fib" ? "term" : command };
  const positional = [];
  while (rest.length > 0) {
    const word = rest.shift();
    if (!word.startsWith("--")) positional.push(word);
    else if (word === "--misere") fields.misere = "on";
    else if (word === "--values") fields[rest.shift()] = "on";
    else fields[word.slice(2)] = rest.shift();
  }
  const by = ["take", "octal", "game"].find((name) => name in fields);
  const name = { cards: "cards", stones: "heaps", guess: "terms" }[command] ?? "n";
  return { ...fields, ...(by && { by }), ...(positional.length > 0 && { [name]: positional.join(" ") }) };
}

/** Presses the button that saves a file of this kind, and returns the file's text. */
export async function saved(page, extension) {
  // Chromium drops downloads that come faster than ten a second.
  await page.waitForTimeout(120);
  const button = page.locator(`[data-saves=${extension}]`);
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}
