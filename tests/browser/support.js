// A scratch folder, the program run inside it, and its pages opened in Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const program = resolve(process.env.MAZETRACE ?? "target/debug/mazetrace");
const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);
assert(executablePath, "Chromium is not on PATH");

const browser = await chromium.launch({ executablePath });
const desk = mkdtempSync(join(tmpdir(), "mazetrace-"));
let pages = 0;

export const LAPTOP = { viewport: { width: 1366, height: 700 } };
export const PHONE = { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

export const path = (name) => join(desk, name);

export async function cleanUp() {
  await browser.close();
  rmSync(desk, { recursive: true });
}

/** Gives standard output. */
export function mazetrace(...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: desk, encoding: "utf8" });
  assert([0, 1, 3].includes(status), stderr);
  return stdout;
}

/** Draws a page, and gives its file's name. */
export function draw(...args) {
  const name = `${++pages}.html`;
  mazetrace(...args, "-o", name);
  return name;
}

/** Hands `use` the open page, and then requires that it asked for nothing and raised no error. */
export async function visit(name, { hash = "", clock = false, ...options }, use) {
  const page = await browser.newPage({ ...LAPTOP, ...options });
  const address = pathToFileURL(path(name)).href;
  const complaints = [];
  page.on("request", (request) => request.url().split("#")[0] === address || complaints.push(request.url()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  try {
    if (clock) await page.clock.install({ time: 0 });
    await page.goto(address + hash);
    await page.waitForSelector("#announcer:not(:empty)", { state: "attached" });
    if (clock) await page.clock.pauseAt(3_600_000);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The events whose raw JSON is shown. */
export async function shownEvents(page) {
  return (await page.locator("#detail pre").allTextContents()).filter(Boolean).map((text) => JSON.parse(text));
}

export async function shownStep(page) {
  return (await shownEvents(page))[0]?.step;
}

/** Two steps onto the example's board, the second of them onto a wall. */
export function traceWithValue(value) {
  const { format, version, problem, search } = JSON.parse(mazetrace("trace"));
  const events = [[0, 0], [0, 1]].map((at) => ({ event: "mark", at, value }));
  return JSON.stringify({ format, version, problem, search, events });
}
