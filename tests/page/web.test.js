// Uses the built page of `bindings/web` as a player would, from a file and with no network.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import * as browser from "./browser.js";
import { ADDRESS, PAGE, choose, deal, downloaded, numbered, paste, pick, pointOf, says, tap } from "./player.js";

const { SIDEWAYS, UPRIGHT, assertAllFits, columnsIn, columnsOnScreen, namesOf, photograph, press, winnable } = browser;

/** No card can move, so the first hint must be to deal. */
const HALF_PLAYED = `game: spider
rules: suits=2
discarded: S
stock: ??*30
1: ??*5 9H 8H 7H
2: ??*4 KS QS JS
3: ??*5 5S
4: ??*5 3H
5: ??*4 7S
6: ??*4 QH JH
7: ??*4 AH
8: ??*5 3S
9: ??*4 2H AS
10: ??*4 6S 5H`;

test("the page is under 3 MB compressed, and its first screen fits a phone", async (context) => {
  assert.ok(gzipSync(readFileSync(PAGE)).length < 3e6);
  for (const [held, screen] of [...browser.PHONES, ["desktop", browser.DESKTOP]]) {
    const page = await browser.visit(context, ADDRESS, screen);
    await page.getByRole("heading", { name: "Winnable" }).waitFor();
    await assertAllFits(page);
    await photograph(page, `start-${held}`);
  }
});

test("a Creepy Crawly deal is tapped in, mended and solved", async (context) => {
  const page = await browser.visit(context, ADDRESS, UPRIGHT);
  await page.getByLabel("Game", { exact: true }).selectOption("creepy-crawly");
  await choose(page, "Tap in my cards");
  const columns = columnsIn(deal("creepy-crawly/won"));
  const cards = columns.join(" ").replace(/[<>]/g, "").split(" ");
  await page.locator(".place[data-place=c1]").press("ArrowUp");
  for (const card of cards.slice(0, 20)) await pick(page, card);
  await photograph(page, "tap-in");
  await assertAllFits(page);

  await pick(page, cards[1]);
  await says(page, "6♠ is used up");
  assert.deepEqual(await namesOf(page, ".marked"), [cards[1]]);
  await press(page, "Done");
  await says(page, "Column 4 has a face-up card that is not filled in");
  await page.reload();
  await page.locator(".palette").waitFor();
  for (const card of cards.slice(20, 24)) await page.keyboard.type(card);
  for (const card of cards.slice(24)) await pick(page, card);
  await tap(page, "2S");
  await pick(page, "QH");
  await tap(page, "QH");
  await pick(page, "2S");
  assert.deepEqual(await columnsOnScreen(page), columns);

  await press(page, "Stock");
  for (const card of ["QH", "4H", "KH", "5H"]) await pick(page, card);
  assert.equal(await page.locator(".palette [aria-disabled=false]").count(), 0);
  await press(page, "Done");
  await press(page, "Can I win?");
  await says(page, "It can be won");
  await photograph(page, "can-be-won");
  await press(page, "Watch the win");
  await browser.assertEveryMoveIsInView(page);
});

for (const [held, screen] of browser.PHONES) {
  test(`a half-played Spider position is hinted through a dealt row, on a phone held ${held}`, async (context) => {
    const page = await paste(context, HALF_PLAYED, screen);
    await press(page, "Hint");
    await assertAllFits(page);
    await photograph(page, `undo-or-not-${held}`);
    await press(page, "I cannot");
    await says(page, "Deal from the stock");
    await press(page, "Make this move");
    const row = ["8S", "QS", "4H", "2S", "6H", "TH", "KS", "KH", "9S", "4S"];
    for (const [column, card] of row.entries()) {
      await says(page, `Which card was dealt to column ${column + 1}?`);
      if (column === 4) await photograph(page, `naming-${held}`);
      if (column === 4) await assertAllFits(page);
      await pick(page, card);
    }
    await says(page, "Best guess");
    assert.deepEqual(
      (await columnsOnScreen(page)).map((column) => column.slice(-2)),
      row,
    );
    assert.ok((await namesOf(page, ".moving")).length > 0);
    await assertAllFits(page);
    await photograph(page, `hint-${held}`);

    await press(page, "More");
    await press(page, "Correct the cards");
    await assertAllFits(page);
    await photograph(page, `correcting-${held}`);
    await press(page, "Change the layout");
    await press(page, "Done");
    assert.deepEqual(
      (await columnsOnScreen(page)).map((column) => column.slice(-2)),
      row,
    );
  });

  test(`every move of a Spider win is in view, on a phone held ${held}`, async (context) => {
    const page = await numbered(context, "spider", "42", screen);
    await press(page, "Can I win?");
    await press(page, "Watch the win");
    await browser.assertEveryMoveIsInView(page);
    await page.getByRole("slider").fill("60");
    await page.reload();
    assert.equal(await page.getByRole("slider").inputValue(), "60");
    await photograph(page, `watch-${held}`);
    await press(page, "Play on");
    assert.match(await page.locator("header").textContent(), /60 moves/);
  });
}

test("a Calculation game is played to the win by taps, drags and keys", async (context) => {
  const page = await numbered(context, "calculation", "1", SIDEWAYS);
  const { moves } = JSON.parse(winnable("solve", "--game", "calculation", "--deal", "1", "--json"));
  for (const [index, { from, to }] of moves.entries()) {
    if (index % 3 === 0) {
      await tap(page, from, to);
    } else if (index % 3 === 1) {
      await page.mouse.move(...(await pointOf(page, from)));
      await page.mouse.down();
      await page.mouse.move(...(await pointOf(page, to)), { steps: 2 });
      await page.mouse.up();
    } else {
      for (const place of [from, to]) await page.locator(`.place[data-place=${place}]`).press("Enter");
    }
    assert.match(await page.locator("header").textContent(), new RegExp(`${index + 1} move`));
    if (index === 30) await photograph(page, "calculation");
  }
  await says(page, "You won!");
  await assertAllFits(page);
});

test("Calculation beside an app asks for each card of the stock", async (context) => {
  const page = await browser.visit(context, ADDRESS, UPRIGHT);
  await page.getByLabel("Game", { exact: true }).selectOption("calculation");
  await choose(page, "Tap in my cards");
  await photograph(page, "calculation-stock");
  await press(page, "Done");
  await says(page, "What is the next card of the stock?");
  await pick(page, "8");
  await tap(page, "stock", "f4");
  await says(page, "What is the next card of the stock?");
  await page.keyboard.type("10");
  await says(page, "You named 10");
  assert.equal(
    await page.locator(".place[data-place=stock]").getAttribute("aria-label"),
    "The stock: 46 face down, 10",
  );
  await photograph(page, "calculation-upright");
});

test("a saved game is opened, by its own program's rules", async (context) => {
  const [page, file] = [await browser.visit(context, ADDRESS), "tests/data/saves/kpat-mid-game.kpat"];
  await choose(page, "Paste or open");
  await page.getByLabel("or choose a saved game").setInputFiles(file);
  await press(page, "More");
  const text = readFileSync(await downloaded(page, "Save the position as text"), "utf8");
  assert.equal(text, winnable("deal", file, "--rule", "deal-on-empty=yes"));
  assert.deepEqual(await columnsOnScreen(page), columnsIn(text.replace(/<..>/g, "??")));
  await photograph(page, "saved-game");
});

test("numbered deals are the command's", async (context) => {
  for (const [game, program, number] of [
    ["spider", "", "18446744073709551615"],
    ["scorpion", "pysol:", "123456789012"],
  ]) {
    const page = await numbered(context, game, number, undefined, program);
    const text = winnable("deal", "--game", game, "--deal", program + number);
    assert.deepEqual(await columnsOnScreen(page), columnsIn(text.replace(/<..>/g, "??")));
  }
});

test("a long search shows progress, leaves the page free, and is stopped", async (context) => {
  const page = await paste(context, deal("spider/unseen").replace("suits=2", "suits=4"), UPRIGHT);
  await press(page, "Can I win?");
  await choose(page, "Search for 12 s");
  await page.waitForFunction(() => document.querySelector("progress").value > 0.5);
  await photograph(page, "searching");
  assert.equal(page.workers().length, 1);
  const ended = page.workers()[0].waitForEvent("close");
  await press(page, "Stop");
  await ended;
  await says(page, "Stopped");
});

test("Spider is solved and proved inside WebAssembly, and the command accepts the proofs", async (context) => {
  for (const [name, verdict, shown] of [
    ["won", "It can be won", "won in"],
    ["lost", "It cannot be won", "unwinnable"],
  ]) {
    const page = await paste(context, deal(`spider/${name}`));
    await press(page, "Can I win?");
    await says(page, verdict);
    await press(page, "Proof");
    const files = [await downloaded(page, "Download the position"), await downloaded(page, "Download the proof")];
    assert.match(winnable("verify", ...files), new RegExp(`^Verified: the deal is ${shown}`));
  }
});

test("a lost game shows its reason and the move that lost it, which can be undone", async (context) => {
  const page = await paste(context, deal("creepy-crawly/won-narrowly"), UPRIGHT);
  await tap(page, "7C", "c1");
  await says(page, "2♥ is not the next higher card of 7♣'s suit");
  await tap(page, "AD", "2D", "stock");
  await press(page, "Can I win?");
  await says(page, "It cannot be won. Move 2 lost it");
  await assertAllFits(page);
  await photograph(page, "lost");
  await press(page, "Undo to before move 2");
  await page.keyboard.press("w");
  await says(page, "It can be won");

  const lost = await paste(context, deal("creepy-crawly/lost-crossed-pair"), SIDEWAYS);
  await press(lost, "Can I win?");
  await says(lost, "6♠ needs 7♠, which lies under 6♥");
  assert.deepEqual((await namesOf(lost, ".marked")).sort(), ["6H", "6S", "7H", "7S"]);
  await assertAllFits(lost);
  await photograph(lost, "lost-sideways");
});

test("a deal that is sure to be winnable is won by the command too", async (context) => {
  const page = await browser.visit(context, ADDRESS);
  await page.getByLabel("Game", { exact: true }).selectOption("scorpion");
  await choose(page, "Deal a winnable game");
  await press(page, "More");
  assert.equal(
    JSON.parse(winnable("solve", await downloaded(page, "Save the position as text"), "--json")).verdict,
    "winnable",
  );
});

test("a mistake in pasted text is selected where it is", async (context) => {
  const page = await paste(context, deal("creepy-crawly/won").replace("KC", "KX"), UPRIGHT);
  assert.match(await page.getByRole("alert").textContent(), /^Line 7: “KX”: Not a card/);
  const selected = (area) => area.value.slice(area.selectionStart, area.selectionEnd);
  assert.equal(await page.getByLabel("Paste the deal").evaluate(selected), "KX");
  await photograph(page, "mistake");
  await page.keyboard.type("KC");
  await press(page, "Open");
  await says(page, "Tap or drag a card");
});

test("a game survives a reload and travels in a link, whose text stays text", async (context) => {
  const title = `<img src=x onerror="alert(1)">`;
  const page = await paste(context, `title: ${title}\n${deal("creepy-crawly/won-narrowly")}`, UPRIGHT);
  await tap(page, "AD", "2D");
  const columns = await columnsOnScreen(page);
  await page.reload();
  await press(page, "More");
  assert.deepEqual(await columnsOnScreen(page), columns);
  await press(page, "Share as a link");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();

  const other = await browser.visit(context, link);
  await other.getByText(`${title} · 1 move`).waitFor();
  assert.deepEqual([await columnsOnScreen(other), await other.locator("img").count()], [columns, 0]);
  for (const [damaged, words] of [
    [link.slice(0, -9), "is damaged"],
    [link.replace("#1.", "#2."), "newer version"],
  ]) {
    await other.goto(damaged);
    await other.getByRole("alert").getByText(words).waitFor();
  }
  await other.getByRole("button", { name: "1 move made" }).click();
  assert.deepEqual(await columnsOnScreen(other), columns);
});

test("a pasted link opens, and a pasted board is read by the suits that were chosen", async (context) => {
  const page = await paste(context, `${ADDRESS}#${readFileSync("tests/version-1/link.txt", "utf8")}`);
  await page.getByText("Deal 12 · 1 move").waitFor();
  await press(page, "Games");
  await page.getByLabel("Suits").selectOption("2");
  await choose(page, "Paste or open");
  const board = deal("spider/unseen-half-played");
  await page.getByLabel("Paste the deal").fill(board.replace("9H", "9C"));
  await press(page, "Open");
  await page.getByRole("alert").filter({ hasText: /9[C♣]/ }).waitFor();
  await page.getByLabel("Paste the deal").fill(board.replace("rules: suits=2\n", ""));
  await press(page, "Open");
  await page.getByRole("heading", { name: "Spider, two suits" }).waitFor();
});

test("a hint and a verdict change the table's size without a fault, where scrollbars take up room", async (context) => {
  const page = await numbered(context, "spider", "42");
  const scrollbar = () => {
    const box = Object.assign(document.createElement("div"), { style: "overflow: scroll; width: 50px" });
    const width = 50 - document.body.appendChild(box).clientWidth;
    box.remove();
    return width;
  };
  assert.ok((await page.evaluate(scrollbar)) > 0);
  for (const [width, height] of [[1366, 680], [800, 600], [500, 400]]) {
    await page.setViewportSize({ width, height });
    for (const [label, words] of [["Hint", "Hint:"], ["Can I win?", "It can be won"]]) {
      await press(page, label);
      await says(page, words);
      await assertAllFits(page);
    }
  }
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("finished suits are drawn, and so are the cards of the stock that a reason names", async (context) => {
  const page = await paste(context, HALF_PLAYED, UPRIGHT);
  assert.deepEqual(await namesOf(page, ".card[data-place=foundation]"), ["KS"]);
  const lost = await numbered(context, "spider", "14934", SIDEWAYS, "pysol:");
  await press(lost, "Can I win?");
  await says(lost, "row 2 buries it under K♦");
  assert.match(await lost.locator(".in-stock").textContent(), /row 2, column 6.*row 3, column 7/);
  await assertAllFits(lost);
  await photograph(lost, "marked-stock");
});
