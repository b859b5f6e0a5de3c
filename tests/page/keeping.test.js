// The page loses nothing that it was not asked to.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as browser from "./browser.js";
import { ADDRESS, choose, deal, heading, paste, pick, says, startTapping, tap } from "./player.js";

const { UPRIGHT, columnsOnScreen, middleOf, photograph, press, touch } = browser;
const LINK = `${ADDRESS}#${readFileSync("tests/version-1/link.txt", "utf8").trim()}`;

const listed = (page) => page.locator(".earlier .way");
const back = (page) => page.evaluate(() => history.back());

test("a second draft leaves the first, and Back leaves a screen or a dialog but not the page", async (context) => {
  const page = await startTapping(context, "spider", "2", UPRIGHT);
  await pick(page, "6S");
  await back(page);
  await choose(page, "Tap in my cards");
  await pick(page, "KH");
  await press(page, "Help");
  await back(page);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await press(page, "Games");
  assert.equal(await listed(page).count(), 2);

  await choose(page, "Paste or open");
  await page.getByLabel("Paste the deal").fill("half a deal");
  await back(page);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await choose(page, "Paste or open");
  assert.equal(await page.getByLabel("Paste the deal").inputValue(), "half a deal");
  await press(page, "Close");
  await listed(page).last().press("Enter");
  assert.match((await columnsOnScreen(page))[0], /6S$/);
});

test("two tabs keep each other's moves, and each has its own screen", async (context) => {
  const page = await paste(context, deal("creepy-crawly/won-narrowly"), UPRIGHT);
  const other = await page.context().newPage();
  await other.goto(ADDRESS);
  await heading(other, "0 moves");
  await page.bringToFront();
  await tap(page, "AD", "2D");
  await other.bringToFront();
  await heading(other, "1 move");
  await press(other, "Hint");
  await says(other, "Hint:");
  await press(other, "Games");
  await page.bringToFront();
  await page.reload();
  await heading(page, "1 move");
});

test("no game is dropped for others, and one that is forgotten can be had back", async (context) => {
  const page = await paste(context, `title: Mine\n${deal("spider/unseen-half-played")}`, UPRIGHT);
  await page.evaluate(async (link) => {
    for (let opened = 0; opened < 31; opened++) {
      location.href = link;
      while (location.hash !== "") await new Promise((resolve) => setTimeout(resolve));
    }
  }, LINK);
  await press(page, "Games");
  assert.equal(await listed(page).count(), 32);
  assert.match(await listed(page).last().textContent(), /Mine.*\d:\d\d/);
  assert.equal(await listed(page).last().locator(".card").count(), 10);
  await touch(page, await middleOf(page.getByRole("button", { name: "Forget" }).first()), 2);
  await page.getByRole("button", { name: "Bring back" }).waitFor();
  assert.equal(await page.locator(".forgotten").count(), 1);
  await listed(page).last().scrollIntoViewIfNeeded();
  await photograph(page, "list");
  await press(page, "Bring back");
  await page.reload();
  await listed(page).first().waitFor();
  assert.equal(await listed(page).count(), 32);
});

test("a link and a store of version 1 open, and a newer or a damaged store is not overwritten", async (context) => {
  const page = await browser.visit(context, LINK);
  await heading(page, "Deal 12 · 1 move");
  const reopen = async (stored) => {
    await page.evaluate((text) => {
      for (const storage of [localStorage, sessionStorage]) storage.clear();
      localStorage.setItem("winnable", text);
    }, stored);
    await page.reload();
  };
  await reopen(readFileSync("tests/version-1/browser-store.json", "utf8"));
  await says(page, "There is a win in 53 moves");

  await reopen(readFileSync("tests/version-1/browser-store-with-draft.json", "utf8"));
  await page.locator(".palette").waitFor();
  assert.match((await columnsOnScreen(page))[0], /6S$/);
  await page.reload();
  await press(page, "Games");
  assert.equal(await listed(page).count(), 3);
  await choose(page, "1 move made");
  await heading(page, "1 move · 76 unknown");

  for (const [stored, key, words] of [
    ['{"version":3}', "winnable", "newer version"],
    ["{", "winnable-damaged", "is damaged"],
  ]) {
    await reopen(stored);
    await page.getByRole("dialog").getByText(words).waitFor();
    assert.equal(await page.evaluate((name) => localStorage.getItem(name), key), stored);
  }
});
