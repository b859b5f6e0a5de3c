// The page beside a real game: tapping a board in, following the hints, and mending a card.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as browser from "./browser.js";
import { asSeen, deal, heading, paste, pick, playByHints, pointOf, says, startTapping, tap } from "./player.js";

const { UPRIGHT, assertAllFits, columnsIn, columnsOnScreen, middleOf, photograph, press, touch, winnable } = browser;
const HALF_PLAYED = deal("spider/unseen-half-played");

test("a player with undo is led to the win of a deal that blind hints lose", async (context) => {
  const source = ["--game", "spiderette", "--deal", "4"];
  const page = await paste(context, asSeen(winnable("deal", ...source)), UPRIGHT);
  await heading(page, "45 unknown");
  await press(page, "Hint");
  await press(page, "I can undo");
  const { words, left } = await playByHints(page, source);
  assert.match(words, /You won/);
  assert.equal(left, 0);
});

test("a lost board offers the deal's start, and its known cards are carried over", async (context) => {
  const lost = "game: spider\nrules: suits=2 columns=10\ndiscarded: S S S H H H\n";
  const columns = ["KS", "KH", "9S", "9H", "7S", "7H", "5S", "5H", "3S", "3H"].map((top, at) => {
    return `${at + 1}: ${at < 6 ? "?? ??" : "??"} ${top}`;
  });
  const page = await paste(context, lost + columns.join("\n"), UPRIGHT);
  await press(page, "Hint");
  await press(page, "I can undo");
  await says(page, "are not known");
  await assertAllFits(page);
  await photograph(page, "way-out");
  await press(page, "Go on from the start");
  for (const card of "6S 2S 2S JS 5S QH 6S TH 2S 8H".split(" ")) await pick(page, card);
  await press(page, "Done");
  await heading(page, "84 unknown");
  assert.equal((await columnsOnScreen(page))[0], "?? ?? <KS> ?? ?? 6S");
  await photograph(page, "remembered");
});

test("the half-played board takes at most 50 taps, on keys that a finger can hit", async (context) => {
  const page = await startTapping(context, "spider", "2", UPRIGHT);
  // Two chose the suits, and one opened the editor.
  let taps = 3;
  const hit = async (key) => {
    await touch(page, await middleOf(key));
    taps++;
  };
  const tool = (name) => hit(page.getByRole("button", { name, exact: true }));
  await tool("Add");
  for (const [at, column] of columnsIn(HALF_PLAYED).entries()) {
    const cards = column.split(" ").filter((card) => card !== "??");
    for (let down = column.split(" ").length - cards.length; down < (at < 4 ? 5 : 4); down++) await tool("Hidden −1");
    for (const card of cards) await hit(page.locator(`.palette [data-card="${card}"]`));
    if (at < 9) await tool("Next");
  }
  await assertAllFits(page);
  await photograph(page, "half-played");
  await tool("Done");
  await says(page, "40 cards remain in the stock");
  assert.deepEqual(await columnsOnScreen(page), columnsIn(HALF_PLAYED));
  assert.ok(taps <= 50, `${taps} taps`);
});

test("Add goes to the column that was meant, and any change can be undone", async (context) => {
  const page = await startTapping(context, "spider", "4", UPRIGHT);
  const sizes = (keys) => keys.map((key) => key.getBoundingClientRect()).map(({ width, height }) => Math.min(width, height));
  assert.ok(Math.min(...(await page.locator(".palette button").evaluateAll(sizes))) >= 36);
  const blank = await columnsOnScreen(page);
  for (const steps of [["6S", "Add", "5H"], ["Add", "6S", "5H"]]) {
    for (const step of steps) await (step === "Add" ? press(page, step) : pick(page, step));
    assert.match((await columnsOnScreen(page))[0], /^(\?\? ){5}6S 5H/);
    await photograph(page, "four-suits");
    for (let undone = 0; undone < steps.length; undone++) await press(page, "Undo");
    assert.deepEqual(await columnsOnScreen(page), blank);
  }
  for (const card of "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS".split(" ")) await pick(page, card);
  await says(page, "Tap the place on the table first");
  assert.match((await columnsOnScreen(page))[9], /TS$/);
  await press(page, "Stock");
  for (const card of ["AH", "2H"]) await pick(page, card);
  await press(page, "Remove");
  await press(page, "Undo");
  assert.deepEqual((await browser.namesOf(page, ".card")).filter((card) => card !== "?"), ["AH", "2H"]);
});

test("a touch that opens the palette names no card, and a double tap deals one row", async (context) => {
  const page = await paste(context, HALF_PLAYED, UPRIGHT);
  const { y, height } = await page.locator(".table").boundingBox();
  await tap(page, "c6");
  await touch(page, [(await pointOf(page, "c5"))[0], y + height - 12]);
  await says(page, "Which card turned up in column 6?");
  await heading(page, "1 move · 77 unknown");

  const known = await paste(context, deal("spider/won"), UPRIGHT);
  await touch(known, await pointOf(known, "stock"), 2);
  await heading(known, /1 move(?!s)/);
});

test("names outlast a stray touch and a reload, and a wrong one is mended with the moves kept", async (context) => {
  const page = await paste(context, `title: Mine\n${HALF_PLAYED}`, UPRIGHT);
  await press(page, "Hint");
  await press(page, "I can undo");
  await says(page, "Deal from the stock");
  await touch(page, await middleOf(page.getByRole("button", { name: "Make this move" })), 2);
  await heading(page, "1 move · 77 unknown");
  const row = ["TH", "QH", "AH", "7S", "8S", "4S", "QS", "7H", "AS", "KH"];
  for (const card of row.slice(0, 8)) await pick(page, card === "AH" ? "AS" : card);
  await says(page, "You named 7♥");
  await tap(page, "c2");
  await page.reload();
  await says(page, "Which card was dealt to column 9?");
  for (const card of row.slice(8)) await pick(page, card);
  await press(page, "More");
  await press(page, "Correct the cards");
  await tap(page, "c3");
  await says(page, "What should A♠ be?");
  await photograph(page, "renaming");
  await pick(page, "AH");
  await says(page, "The moves stay");
  await heading(page, "Mine · 1 move");
  assert.deepEqual((await columnsOnScreen(page)).map((column) => column.slice(-2)), row);
});

test("Calculation gives no hint for a card that has no name", async (context) => {
  const page = await startTapping(context, "calculation", null, UPRIGHT);
  await press(page, "Done");
  await page.keyboard.press("h");
  await says(page, "What is the next card of the stock?");
  await pick(page, "9");
  await press(page, "More");
  await press(page, "Correct the cards");
  await says(page, "What should 9 be?");
});
