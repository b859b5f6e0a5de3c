// Times the page against the command on one thread: from the tap on "Can I win?" to the verdict on the screen.
// It also times the hints for a player without undo.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { press, visit, winnable } from "./browser.js";
import { asSeen, paste, playByHints } from "./player.js";

/** Hard deals, and then ordinary ones, where starting the worker counts most. */
const SETS = [
  ["hard", [2082, 2155, 4494, 5623, 6712]],
  ["ordinary", [1, 2, 3, 4, 5]],
];

function timeVerdict() {
  const [message, began] = [document.querySelector(".message"), performance.now()];
  [...document.querySelectorAll("button")].find((button) => button.textContent === "Can I win?").click();
  return new Promise((resolve) => {
    const check = () => message.querySelector("b") && resolve([performance.now() - began, message.textContent]);
    new MutationObserver(check).observe(message, { childList: true });
  });
}

test("the page against the command", async (context) => {
  const page = await visit(context, pathToFileURL("bindings/web/dist/index.html").href);
  for (const [name, numbers] of SETS) {
    const totals = { page: 0, command: 0 };
    for (const number of numbers) {
      const deal = ["--game", "spider", "--deal", String(number)];
      await page.getByRole("button", { name: "Paste or open" }).click();
      await page.getByLabel("Paste the deal").fill(winnable("deal", ...deal));
      await press(page, "Open");
      const [milliseconds, words] = await page.evaluate(timeVerdict);
      const { verdict, seconds } = JSON.parse(winnable("solve", ...deal, "--threads", "1", "--json"));
      assert.match(words, verdict === "winnable" ? /can be won/ : /cannot be won/);
      totals.page += milliseconds;
      totals.command += 1000 * seconds;
      await press(page, "Games");
    }
    const [inPage, native] = [totals.page, totals.command].map((total) => Math.round(total / numbers.length));
    console.log(
      `${name}: ${inPage} ms per deal in the page, ${native} ms by the command; ${(inPage / native).toFixed(1)} times`,
    );
  }
});

/** Runs in the page, and notes how long each search is on the screen. */
function timeSearches() {
  const message = document.querySelector(".message");
  let began = null;
  window.waits = [];
  new MutationObserver(() => {
    const isSearching = message.textContent.includes("Searching");
    if (began !== null && !isSearching) window.waits.push(performance.now() - began);
    began = isSearching ? (began ?? performance.now()) : null;
  }).observe(message, { childList: true });
}

for (const suits of [4, 2]) {
  test(`hints without undo, with ${suits} suits`, async (context) => {
    const waits = [];
    for (const number of [1, 2, 3]) {
      const source = ["--game", "spider", "--rule", `suits=${suits}`, "--deal", String(number)];
      const page = await paste(context, asSeen(winnable("deal", ...source)));
      await page.evaluate(timeSearches);
      await press(page, "Hint");
      await press(page, "I cannot");
      await playByHints(page, source);
      waits.push(...(await page.evaluate(() => window.waits)));
    }
    waits.sort((a, b) => a - b);
    const [median, most] = [waits[waits.length >> 1], waits.at(-1)].map(Math.round);
    console.log(`${waits.length} hints: ${median} ms at the median, ${most} ms at most`);
  });
}
