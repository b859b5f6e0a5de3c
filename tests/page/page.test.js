// Opens the pages that `winnable solve --html` writes, and uses them as a player would.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import * as browser from "./browser.js";

const { columnsOnScreen, folder, namesOf, photograph, press, winnable } = browser;

async function open(context, deal, screen) {
  const file = join(folder, "page.html");
  const { moves = [] } = JSON.parse(winnable("solve", ...deal, "--html", file, "--json", "--threads", "1"));
  return { page: await browser.visit(context, pathToFileURL(file).href, screen), moves };
}

function columnsByTheRules(deal, moves) {
  return browser.columnsIn(winnable("deal", ...deal, "--played", JSON.stringify(moves)));
}

async function movesMade(page) {
  return Number(await page.getByRole("slider").inputValue());
}

for (const [name, ...deal] of [
  ["creepy-crawly", "deals/creepy-crawly/won.txt"],
  ["spider", "deals/spider/won.txt"],
  ["calculation", "deals/calculation/won.txt"],
  ["manual-discard", "deals/spider/won-small.txt", "--rule", "discard=manual"],
  ["single-cards", "deals/spider/won-small.txt", "--rule", "discard=cards"],
]) {
  test(`${name}: the steps show what the rules give, and end in the win`, async (context) => {
    const { page, moves } = await open(context, deal);
    for (let made = 0; made < moves.length; made += Math.ceil(moves.length / 8)) {
      await page.getByRole("slider").fill(String(made));
      assert.deepEqual(await columnsOnScreen(page), columnsByTheRules(deal, moves.slice(0, made)));
      if (made === Math.ceil(moves.length / 8)) await photograph(page, `html-${name}`);
    }
    await page.keyboard.press("End");
    assert.equal(await page.locator(".caption").textContent(), "Won.");
    assert.equal(await page.locator(".card:not([data-place^=f])").count(), 0);
  });
}

for (const [held, screen] of browser.PHONES) {
  for (const [game, number] of [
    ["spider", 42],
    ["mrs-mop", 1],
    ["creepy-crawly", 2],
    ["calculation", 1],
  ]) {
    test(`${game}, on a phone held ${held}: every move is in view, with or without the list`, async (context) => {
      const { page, moves } = await open(context, ["--game", game, "--deal", String(number)], screen);
      await browser.assertEveryMoveIsInView(page);
      await page.getByRole("slider").fill(String(moves.length >> 1));
      await photograph(page, `html-${game}-${held}`);
      await press(page, "Moves");
      await browser.touch(page, await browser.middleOf(page.getByRole("option").nth(moves.length >> 1)));
      assert.equal(await movesMade(page), moves.length >> 1);
      await browser.assertAllFits(page);
      if (game === "spider") await photograph(page, `html-list-${held}`);
    });
  }
}

test("the next move is highlighted, and named as the cards are", async (context) => {
  const { page } = await open(context, ["deals/creepy-crawly/won.txt"]);
  const inWords = (card) => card[0].replace("T", "10") + "♣♠♥♦"["CSHD".indexOf(card[1])];
  const highlighted = [(await namesOf(page, ".moving"))[0], ...(await namesOf(page, ".target"))].map(inWords);
  assert.deepEqual(highlighted, (await page.locator(".caption").textContent()).match(/\w+[♣♠♥♦]/g));
  assert.match(await page.getByRole("list", { name: "Key" }).textContent(), /moves next.*goes there/);
});

test("buttons, keys, the slider and the list all step, and a reload keeps the place", async (context) => {
  const { page, moves } = await open(context, ["deals/creepy-crawly/won.txt"]);
  for (const [act, made] of [
    [() => page.keyboard.press("ArrowLeft"), 0],
    [() => press(page, "Next"), 1],
    [() => press(page, "End"), moves.length],
    [() => page.keyboard.press("ArrowRight"), moves.length],
    [() => press(page, "Back"), moves.length - 1],
    [() => page.keyboard.press("Home"), 0],
    [() => page.getByRole("slider").fill("7"), 7],
    [() => page.getByRole("slider").press("ArrowRight"), 8],
    [() => page.getByRole("option").nth(3).click(), 3],
    [() => page.getByRole("listbox").press("ArrowDown"), 4],
    [() => page.getByRole("listbox").press("PageDown"), 14],
    [() => page.reload(), 14],
    [() => page.getByRole("option", { name: "Won." }).click(), moves.length],
    [() => press(page, "Start"), 0],
  ]) {
    await act();
    assert.equal(await movesMade(page), made, `${act}`);
  }
});

test("Space plays and pauses, even after a button was clicked", async (context) => {
  const { page, moves } = await open(context, ["deals/spider/won-small.txt"]);
  await page.clock.install();
  await page.keyboard.press("Space");
  await page.keyboard.press("Space");
  const paused = await movesMade(page);
  await page.clock.runFor(60_000);
  assert.equal(await movesMade(page), paused);
  await press(page, "Next");
  await page.keyboard.press("Space");
  await page.clock.runFor(60_000);
  assert.deepEqual([await movesMade(page), await page.locator("button.main").textContent()], [moves.length, "Play"]);
});

test("a screen reader hears of the stock and the foundations, if the game has them", async (context) => {
  const places = async (game) => {
    const { page } = await open(context, ["--game", game, "--deal", "1"]);
    return page.getByRole("img").evaluateAll((all) => all.map((place) => place.ariaLabel).join("\n"));
  };
  assert.match(await places("calculation"), /^The stock: 47 face down, \w+\nFoundation 1: ace; needs 2\n/);
  assert.match(await places("simple-simon"), /^A foundation: empty\n[^]*Column 9: 6 of clubs, 2 of hearts\n/);
});

test("a title or a file name stays text", async (context) => {
  const markup = `</script><img src=x onerror="alert(1)"> & {{data}} <!--`;
  const deal = readFileSync("deals/spider/won-small.txt", "utf8");
  for (const [name, text, shown] of [
    ["titled.txt", `title: ${markup}\n${deal}`, markup],
    ["<img src=x>.txt", deal, "<img src=x>.txt"],
  ]) {
    writeFileSync(join(folder, name), text);
    const { page } = await open(context, [join(folder, name)]);
    assert.ok((await page.locator("h1").textContent()).endsWith(shown));
    assert.equal(await page.locator("img").count(), 0);
  }
});

test("a lost deal shows its deadlock, and nothing to step through", async (context) => {
  const deal = ["deals/creepy-crawly/lost.txt"];
  const { page } = await open(context, deal, browser.UPRIGHT);
  assert.deepEqual(await columnsOnScreen(page), columnsByTheRules(deal, []));
  assert.match(await page.locator(".verdict").textContent(), /unwinnable/);
  assert.deepEqual((await namesOf(page, ".marked")).sort(), ["7H", "8H"]);
  assert.equal(await page.getByRole("button").count(), 0);
  await photograph(page, "html-lost");
});

test("an unseen card is not drawn as a guess", async (context) => {
  const { page } = await open(context, ["deals/creepy-crawly/unseen.txt"]);
  assert.equal(await page.locator(".card[data-card='?']").count(), 12);
});

test("the address keeps up with a long drag of the slider, and the replay follows the address", async (context) => {
  const { page } = await open(context, ["deals/creepy-crawly/won.txt"]);
  // More changes than a browser lets a page make to its address in ten seconds.
  await page.getByRole("slider").evaluate((slider) => {
    for (let step = 0; step <= 305; step++) {
      slider.value = step % 30;
      slider.dispatchEvent(new Event("input"));
    }
  });
  await page.waitForFunction(() => location.hash === "#made=5");
  await page.evaluate(() => (location.hash = "#made=9"));
  await page.getByText("Move 10 of").waitFor();
});

test("no card of a Calculation pile is folded away", async (context) => {
  const { page, moves } = await open(context, ["--game", "calculation", "--deal", "2"], browser.UPRIGHT);
  /** In heights of a card's name. */
  const thinnestStrip = (cards) => {
    const size = parseFloat(getComputedStyle(cards[0]).fontSize);
    const boxes = cards.map((card) => card.getBoundingClientRect()).sort((a, b) => a.x - b.x || a.y - b.y);
    return Math.min(...boxes.slice(1).map((box, at) => (box.x === boxes[at].x ? box.y - boxes[at].y : Infinity))) / size;
  };
  for (let made = 30; made < moves.length; made += 7) {
    await page.getByRole("slider").fill(String(made));
    if (made === 37) await photograph(page, "html-long-pile");
    assert.ok((await page.locator(".table > .card[data-place^=c]").evaluateAll(thinnestStrip)) >= 0.95, `move ${made}`);
  }
});

test("a long reason is all in view on a phone held sideways, with the cards of the stock that it names", async (context) => {
  const { page } = await open(context, ["--game", "spider", "--deal", "pysol:14934"], browser.SIDEWAYS);
  await photograph(page, "html-marked-stock");
  assert.equal(await page.locator(".heading").evaluate((it) => it.scrollHeight - it.clientHeight), 0);
  assert.match(await page.locator(".in-stock").textContent(), /row 2, column 6.*row 3, column 7/);
});
