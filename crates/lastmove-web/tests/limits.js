import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { follow, open, shown, visit } from "./visit.js";

/** A search that takes little memory and far longer than any test. */
const ENDLESS = { ask: "stones", heaps: "10^7", by: "octal", octal: "0.007" };

test("the whole page is under 400 KB gzipped", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "lastmove-page-"));
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync("cargo", ["page", "--out", folder], { stdio: "pipe" });
  // Types are for the checker, and no browser asks for them.
  const files = readdirSync(folder).filter((name) => !name.endsWith(".d.ts"));
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(folder, name))).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert(files.includes("lastmove_web.wasm") && bytes < 400_000, `${bytes} bytes`);
});

test("long work shows its progress, and Stop ends it", async (t) => {
  const page = await open(t, ENDLESS);
  await page.locator("#progress", { hasText: /\d+ heaps/ }).waitFor();
  const ended = page.workers()[0].waitForEvent("close");
  await page.getByRole("button", { name: "Stop" }).click();
  assert.match(await shown(page, "#notice"), /Stopped/);
  await ended;

  await page.keyboard.press("Enter");
  await page.getByRole("progressbar").waitFor();
  await page.keyboard.press("Escape");
  assert.match(await shown(page, "#notice"), /Stopped/);
  await page.fill("[name=heaps]", "3");
  assert.match(await shown(page, "#answer"), /take 3/);
});

test("a new question replaces long work", async (t) => {
  const page = await open(t, ENDLESS);
  await page.getByRole("progressbar").waitFor();
  await page.fill("[name=heaps]", "2");
  assert.match(await shown(page, "#answer"), /second player wins/);
});

test("work stops at the time limit, and says how far it got", async (t) => {
  const page = await visit(t, {});
  await page.workers()[0].evaluate(() => {
    let now = 0;
    performance.now = () => (now += 10_000);
  });
  await follow(page, ENDLESS);
  assert.match(await shown(page, "#notice"), /No answer in 30 seconds; stopped after \d+/);
});

test("work that cannot fit is refused", async (t) => {
  const page = await visit(t, { ask: "term", n: "10^18" });
  assert.match(await shown(page, "#notice"), /the limit is 256 MiB/);
  await follow(page, { ask: "stones", heaps: "10^18", take: "squares" });
  assert.match(await shown(page, "#notice"), /the limit is 256 MiB/);
  await follow(page, { ask: "term", n: "9^99999999999" });
  assert.match(await shown(page, "#complaint"), /digits/);
});

test("a question too long for a link is answered, but not shared", async (t) => {
  const page = await visit(t, {});
  await page.fill("[name=cards]", "1 2 ".repeat(20_000));
  assert.match(await shown(page, "#answer"), /40000 to 20000/);
  await page.click("#share");
  assert.match(await shown(page, "#notice"), /too long for a link/);
  assert.equal(new URL(page.url()).hash, "#ask=cards");
});
