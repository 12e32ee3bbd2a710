// Screen readers, reduced motion, languages, and text that must stay text.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { draw, isFirefox, mazetrace, path, press, shownEvents, shownStep, traceWithValue, visit } from "./support.js";

test("a step's sentence is announced, and every control has a name", () =>
  visit(draw("render"), {}, async (page) => {
    await press(page, "r");
    const step = await shownStep(page);
    const [name, sentence] = (await page.textContent("[aria-live=polite]")).split(/: (.*)/);
    assert.equal(name, `Step ${step}`);
    assert(mazetrace("inspect", "--steps", `${step}..${step}`).includes(` ${sentence}\n`), sentence);
    const outline = await page.locator("body").ariaSnapshot();
    assert.match(outline, /slider "Position"/);
    assert.doesNotMatch(outline, /- (button|slider|combobox|textbox|listbox|img)(?! ")/);
  }));

test("with reduced motion it shows two steps a second at most", { skip: isFirefox && "Firefox cannot be told to reduce motion" }, async () => {
  const hurried = draw("render", "--speed", 10);
  const reached = {};
  for (const reducedMotion of ["reduce", "no-preference"]) {
    await visit(hurried, { reducedMotion, clock: true }, async (page) => {
      await press(page, "Space");
      await page.clock.runFor(1200);
      reached[reducedMotion] = await shownStep(page);
    });
  }
  assert.equal(reached.reduce, 3);
  assert(reached["no-preference"] > 10);
});

test("markup and escapes in a title, a value or a file's name stay text", async () => {
  const markup = "</script></title><!--<img src=x onerror=alert(1)>{}$&";
  const file = "<img src=y>.json";
  writeFileSync(path(file), traceWithValue(`${markup}\x1b[2J`));
  writeFileSync(path("plain.json"), traceWithValue("Y"));
  for (const command of [["render", file], ["diff", file, "plain.json"]]) {
    await visit(draw(...command, "--title", `${markup}\x1b[2J`), { hash: "#step=1" }, async (page) => {
      assert.equal(await page.title(), `${markup}\\u{1b}[2J`);
      assert.equal(await page.textContent("h1"), await page.title());
      assert.equal((await shownEvents(page))[0].value, `${markup}\x1b[2J`);
      assert.equal(await page.locator("img").count(), 0);
      assert(!(await page.content()).includes("\x1b"));
    });
  }
});

test("an emoji in a title is drawn by the browser, as text", () =>
  visit(draw("render", "--title", "Find the 🧀"), {}, async (page) => {
    const written = await page.evaluate(() => {
      const texts = [];
      CanvasRenderingContext2D.prototype.fillText = (text) => texts.push(text);
      document.getElementById("forward").click();
      return texts;
    });
    assert.deepEqual(written, ["Find the 🧀"]);
  }));

for (const [lang, nextRestore] of [["zh-Hans", "下一次恢复"], ["zh-Hant", "下一次還原"]]) {
  test(`a page in ${lang} has no English words of its own`, () =>
    visit(draw("render", "--lang", lang, "--max-frames", 30), { hash: "#step=999" }, async (page) => {
      assert(await page.getByRole("button", { name: nextRestore }).isVisible());
      const words = await page.evaluate(() => {
        const copy = document.body.cloneNode(true);
        copy.querySelectorAll("script, kbd, code, pre, .row, #detail, #caption, #announcer").forEach((part) => part.remove());
        const labels = [...copy.querySelectorAll("[title], [aria-label]")].map((part) => part.title + (part.ariaLabel ?? ""));
        return copy.textContent + labels.join();
      });
      assert.doesNotMatch(words, /[a-z]{2}/i);
    }));
}
