// The page's picture is the PNG's.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { draw, isFirefox, mazetrace, path, press, traceWithValue, visit } from "./support.js";

/** Two rasterisers shade edges differently, but one wrong letter is well past this. */
const TOLERANCE = 32;

const SLIDE = { viewport: { width: 1280, height: 720 } };

/** The greatest difference, from 0 to 255, between the mean colours of any 6x6 block. */
function distance(page, png) {
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const { width, height } = image;
    const canvas = document.getElementById("picture");
    while (canvas.width !== width || canvas.height !== height) await new Promise(requestAnimationFrame);
    const [ours, theirs] = [canvas, image].map((source) => {
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(source, 0, 0);
      return context.getImageData(0, 0, width, height).data;
    });
    const across = Math.ceil(width / 6);
    const sums = new Int32Array(across * Math.ceil(height / 6) * 4);
    for (let y = 0, byte = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const block = (Math.floor(y / 6) * across + Math.floor(x / 6)) * 4;
        for (let channel = 0; channel < 4; channel++, byte++) sums[block + channel] += ours[byte] - theirs[byte];
      }
    }
    return sums.reduce((most, sum) => Math.max(most, Math.abs(sum)), 0) / 36;
  }, readFileSync(path(png)).toString("base64"));
}

/** Full screen without its controls, the canvas is the window. */
function present(name, options, use) {
  return visit(name, { ...SLIDE, ...options }, async (page) => {
    await press(page, "f");
    await page.addStyleTag({ content: "#stage { position: fixed !important; inset: 0; margin: 0 !important }" });
    await use(page);
  });
}

async function assertMatches(page, png) {
  const measured = await distance(page, png);
  assert(measured < TOLERANCE, `${png} is ${measured} away`);
}

async function assertShowsStep(page, args, step) {
  await press(page, "g");
  await page.keyboard.type(`${step}\n`);
  mazetrace("render", ...args, "--step", step, "-o", "step.png");
  await assertMatches(page, "step.png");
}

test("a step looks like its PNG, whichever way it is reached, and unlike the next step's", { timeout: 120_000 }, () =>
  present(draw("render"), {}, async (page) => {
    for (const step of [124, 31, 89, 32]) await assertShowsStep(page, [], step);
    mazetrace("render", "--step", 33, "-o", "next.png");
    assert((await distance(page, "next.png")) > 2 * TOLERANCE);
  }));

mazetrace("generate", "--size", "101x101", "--seed", 1, "-o", "large.txt");
writeFileSync(path("illegal.json"), traceWithValue("Y"));

// The painter has no code of its own for any search, so two of them do for the second browser.
for (const [search, step, window = []] of [
  ["-a first-route --lang zh-Hant --theme dark", 40],
  ["-a bfs --lang zh-Hans --theme print", 70],
  ["-a memo --panels board,tree,caption", 100],
  ["--puzzle queens --size 5 --panels tree,board,stack", 300],
  ["--puzzle sudoku", 50],
  ["--puzzle coloring", 20],
  ["--puzzle combinations", 20],
  ["illegal.json", 2],
  ["large.txt", 5200, ["--steps", "5000..5200"]],
].slice(0, isFirefox ? 2 : undefined)) {
  test(`${search} looks like its PNG`, { timeout: 120_000 }, () => {
    const args = search.split(" ");
    return present(draw("render", ...args, ...window), {}, (page) => assertShowsStep(page, args, step));
  });
}

test("a bare board looks like its PNG", { timeout: 120_000 }, () => {
  const args = ["--panels", "board", "--cell-px", 130];
  const viewport = { width: 650, height: 650 };
  return present(draw("render", ...args), { viewport }, (page) => assertShowsStep(page, args, 31));
});

test("a condensed search has the frames of the animation", { timeout: 120_000 }, () => {
  const args = ["render", "--puzzle", "queens", "--size", 6, "--max-frames", 8];
  mazetrace(...args, "--frames-dir", "frames");
  return present(draw(...args), {}, async (page) => {
    const frames = readdirSync(path("frames")).filter((name) => name.endsWith(".png")).sort();
    assert.equal(await page.getAttribute("#scrubber", "max"), String(frames.length - 1));
    for (const frame of frames) {
      await assertMatches(page, `frames/${frame}`);
      await press(page, "PageDown");
    }
  });
});

test("a pair looks like its PNG where they part", { timeout: 120_000 }, () => {
  mazetrace("trace", "-o", "all.json");
  mazetrace("trace", "-a", "no-restore", "-o", "none.json");
  mazetrace("diff", "all.json", "none.json", "-o", "pair.png");
  return present(draw("diff", "all.json", "none.json"), {}, async (page) => {
    await press(page, "p");
    await assertMatches(page, "pair.png");
  });
});

test("the canvas has a pixel for each of the screen's", () =>
  present(draw("render"), { deviceScaleFactor: 2 }, async (page) => {
    await page.waitForFunction(() => {
      const { width, height } = document.getElementById("picture");
      return width === 2560 && height === 1440;
    });
  }));
