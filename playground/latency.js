// Times edits of the clover example in Chromium, from the key press to the frame that has the new odds.
// It prints them as JSON, in seconds. `bench/run playground` calls it. CHROMIUM names the browser.

import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { chromium } from "playwright-core";

const EDITS = 41;
/** In milliseconds. The slower answers of one edit are then still being computed at the next. */
const PAUSES = [30, 100, 150, 250, 1000];

/** Runs in the page. It resolves with the milliseconds from the next key press. @param {string} chance */
function timeUntilShown(chance) {
  return new Promise((resolve) => {
    let start = 0;
    addEventListener("keydown", ({ timeStamp }) => (start = timeStamp), { once: true, capture: true });
    const look = () => {
      const rows = [...document.querySelectorAll('[aria-busy="false"] .odds tr')];
      const row = rows.find(({ textContent }) => textContent?.includes("wheat_seed"));
      if (row?.querySelector("b")?.textContent === chance)
        setTimeout(() => resolve(performance.now() - start));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
}

const server = await esbuild.context({});
const servedir = fileURLToPath(new URL("../target/site", import.meta.url));
const { port } = await server.serve({ servedir, host: "127.0.0.1", port: 0 });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(`http://127.0.0.1:${port}/`);
await page.getByText("Live", { exact: true }).waitFor();
await page.locator(".cm-content").getByText("40", { exact: true }).dblclick();
await page.keyboard.press("ArrowLeft");

// The seed's weight changes between 40 of 100 and 140 of 200.
const seconds = [];
for (let edit = 0; edit < EDITS; edit++) {
  await page.waitForTimeout(PAUSES[edit % PAUSES.length]);
  const shown = page.evaluate(timeUntilShown, edit % 2 === 0 ? "70%" : "40%");
  await page.waitForTimeout(10);
  await page.keyboard.press(edit % 2 === 0 ? "1" : "Backspace");
  seconds.push((await shown) / 1000);
}
console.log(JSON.stringify(seconds));
await browser.close();
await server.dispose();
