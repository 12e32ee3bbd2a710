// A scratch folder, the program run inside it, and its pages opened in the browser that BROWSER_NAME names.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

const program = resolve(process.env.MAZETRACE ?? "target/debug/mazetrace");
export const isFirefox = process.env.BROWSER_NAME === "firefox";

function installed(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  assert(found, `${names[0]} is not on PATH`);
  return found;
}

/** Firefox calls no server of its own, and starts few processes. Playwright does as much for Chromium. */
const QUIET_FIREFOX = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "dom.push.connection.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "fission.autostart": false,
  "dom.ipc.processPrelaunch.enabled": false,
};

// This channel drives a stock Firefox by WebDriver BiDi. Playwright 1.66 needs a newer one than Debian's.
const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: installed("firefox", "firefox-esr"), firefoxUserPrefs: QUIET_FIREFOX })
  : chromium.launch({ executablePath: installed("chromium", "chromium-browser", "google-chrome") }));
const desk = mkdtempSync(join(tmpdir(), "mazetrace-"));
let pages = 0;

const phone = (width, height) => ({ viewport: { width, height }, deviceScaleFactor: 2, isMobile: !isFirefox, hasTouch: true });

export const LAPTOP = { viewport: { width: 1366, height: 700 } };
export const PHONE = phone(390, 844);

/** Each as [width, height]: a projector, a laptop, a tablet, phones both ways up, and a course site's frames. */
export const SCREENS = [[1920, 1080], [1024, 768], [768, 1024], [390, 844], [844, 390], [320, 568], [568, 320], [500, 405], [960, 540]];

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

/**
 * Hands `use` the open page, and then requires that it asked for nothing and raised no error.
 * Unless `fullScreen` allows the real thing, full screen fills the window, whose size the test has set.
 */
export async function visit(name, { hash = "", clock = false, fullScreen = false, ...options }, use) {
  const page = await browser.newPage({ ...LAPTOP, ...options });
  const address = pathToFileURL(path(name)).href;
  const complaints = [];
  page.on("request", (request) => request.url().split("#")[0] === address || complaints.push(request.url()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  try {
    page.setDefaultTimeout(60_000);
    if (!fullScreen) await page.addInitScript(() => Object.defineProperty(document, "fullscreenEnabled", { value: false }));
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

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Waits until the page has been laid out and painted for this size. */
export async function resize(page, [width, height]) {
  await page.setViewportSize({ width, height });
  await page.waitForFunction(([width, height]) => innerWidth === width && innerHeight === height, [width, height]);
  await settle(page);
}

/** A touch that is sent to Firefox makes no click. */
export const tap = (page, x, y) => (isFirefox ? page.mouse.click(x, y) : page.touchscreen.tap(x, y));

export function settle(page) {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

/** The shown elements of `selector` that reach out of the window, lie over another, or are too narrow for their words. */
export function misplaced(page, selector) {
  return page.evaluate((selector) => {
    const shown = [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    const boxes = shown.map((element) => element.getBoundingClientRect());
    const overlap = (one, other) =>
      Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1.5 &&
      Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1.5;
    const isMisplaced = (element, index) => {
      const box = boxes[index];
      const isInside = box.left >= 0 && box.top >= 0 && box.right <= innerWidth + 0.5 && box.bottom <= innerHeight + 0.5;
      return !isInside || element.scrollWidth > box.width + 1 || boxes.some((other) => other !== box && overlap(box, other));
    };
    return shown.filter(isMisplaced).map((element) => element.id || element.textContent);
  }, selector);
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
