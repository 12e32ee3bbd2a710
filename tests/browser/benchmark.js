// Each page's size, and the time to open it and to seek in it.
// MAZETRACE=target/release/mazetrace node tests/browser/benchmark.js
import { statSync } from "node:fs";

import { cleanUp, draw, mazetrace, path, visit } from "./support.js";

const SEEKS = 200;

mazetrace("generate", "--size", "101x101", "--seed", 1, "-o", "101.txt");
const results = {};
for (const [search, args] of Object.entries({
  "the 5x5 example": "",
  "8 queens, 10,000 steps": "--puzzle queens --size 8 --max-steps 10000",
  "7 queens with the tree": "--puzzle queens --size 7 --panels board,tree,caption",
  "101x101, 10,000 steps": "101.txt --max-steps 10000",
  "101x101, condensed": "101.txt",
})) {
  const name = draw("render", ...args.split(" ").filter(Boolean));
  await visit(name, {}, async (page) => {
    const { opened, frames, times } = await page.evaluate(async (seeks) => {
      const opened = performance.now();
      const scrubber = document.getElementById("scrubber");
      const frames = Number(scrubber.max) + 1;
      const times = [];
      for (let seek = 1; seek <= seeks; seek++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        scrubber.value = Math.floor(((seek * 0.618034) % 1) * frames);
        scrubber.dispatchEvent(new Event("input"));
        // Reading a pixel waits for the painting.
        document.getElementById("picture").getContext("2d").getImageData(0, 0, 1, 1);
        times.push(performance.now() - start);
      }
      return { opened, frames, times: times.sort((a, b) => a - b) };
    }, SEEKS);
    results[search] = {
      frames,
      kB: Math.round(statSync(path(name)).size / 1000),
      "open, ms": Math.round(opened),
      "median seek, ms": Math.round(times[SEEKS / 2]),
      "slowest seek, ms": Math.round(times.at(-1)),
    };
  });
}
console.table(results);
await cleanUp();
