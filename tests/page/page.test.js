// Opens the pages that `winnable solve --html` writes in headless Chromium, and uses them as a player would.
//
// WINNABLE names the command, CHROMIUM the browser, and SCREENSHOTS a folder for pictures of what the tests see.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const DESKTOP = { viewport: { width: 1200, height: 760 } };
const PHONE = { viewport: { width: 360, height: 680 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

const folder = mkdtempSync(join(tmpdir(), "winnable-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // Chromium's sandbox does not start as root.
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} args */
function winnable(...args) {
  return spawnSync(process.env.WINNABLE ?? "winnable", args, { encoding: "utf8" }).stdout;
}

/**
 * Solves a deal and opens its page, with no network. The test fails if the page has an error or asks for anything.
 * @param {import("node:test").TestContext} context
 * @param {string[]} deal
 * @param {import("playwright-core").BrowserContextOptions} screen
 * @returns {Promise<{page: Page, moves: object[]}>}
 */
async function open(context, deal, screen = DESKTOP) {
  const file = join(folder, "page.html");
  const { moves = [] } = JSON.parse(winnable("solve", ...deal, "--html", file, "--json", "--threads", "1"));
  const page = await browser.newPage({ ...screen, offline: true, reducedMotion: "reduce" });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(pathToFileURL(file).href);
  return { page, moves };
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function photograph(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

/**
 * The columns as deal text has them, read from where the cards lie on the screen.
 * @param {Page} page
 */
function columnsOnScreen(page) {
  return page.locator(".card[data-place=column]").evaluateAll((elements) => {
    /** @type {Map<number, string[]>} */
    const columns = new Map();
    const cards = elements.map((element) => ({ element, box: element.getBoundingClientRect() }));
    for (const { element, box } of cards.sort((a, b) => a.box.x - b.box.x || a.box.y - b.box.y)) {
      const name = element.classList.contains("down") ? `<${element.dataset.card}>` : `${element.dataset.card}`;
      columns.set(box.x, [...(columns.get(box.x) ?? []), name]);
    }
    return [...columns.values()].map((column) => column.join(" "));
  });
}

/**
 * @param {string[]} deal
 * @param {object[]} moves
 */
function columnsByTheRules(deal, moves) {
  const text = winnable("deal", ...deal, "--played", JSON.stringify(moves));
  return [...text.matchAll(/^\d+: (.+)$/gm)].map((match) => match[1]);
}

/**
 * @param {Page} page
 * @param {string} selector
 */
function namesOf(page, selector) {
  return page.locator(selector).evaluateAll((cards) => cards.map((card) => card.dataset.card));
}

/** @param {Page} page */
async function movesMade(page) {
  return Number(await page.locator("#slider").inputValue());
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
    for (let made = 0; made < moves.length; made++) {
      if (made % Math.ceil(moves.length / 12) === 0) {
        assert.deepEqual(await columnsOnScreen(page), columnsByTheRules(deal, moves.slice(0, made)));
        assert.ok(await page.locator("#table").evaluate((table) => table.scrollHeight <= table.clientHeight));
      }
      if (made === 20) await photograph(page, name);
      await page.keyboard.press("ArrowRight");
    }
    assert.equal(await page.locator("#caption").textContent(), "Won.");
    assert.equal(await page.locator(".card:not([data-place=home])").count(), 0);
    await photograph(page, `${name}-won`);
  });

  test(`${name}: a phone shows every column and control, and takes taps`, async (context) => {
    const { page, moves } = await open(context, deal, PHONE);
    await page.locator("#slider").fill(String(moves.length >> 1));
    await page.locator("#next").tap();
    assert.equal(await movesMade(page), (moves.length >> 1) + 1);
    const boxes = await page.locator(".card, button, #slider").evaluateAll((elements) => {
      return elements.map((element) => element.getBoundingClientRect().toJSON());
    });
    assert.ok(boxes.every((box) => box.left >= 0 && box.right <= PHONE.viewport.width));
    await photograph(page, `${name}-phone`);
  });
}

test("the next move is highlighted", async (context) => {
  const { page } = await open(context, ["deals/creepy-crawly/won.txt"]);
  const caption = `${await page.locator("#caption").textContent()}`;
  const highlighted = [...(await namesOf(page, ".moving")), ...(await namesOf(page, ".target"))];
  assert.deepEqual(highlighted, caption.match(/\b\w[CSHD]\b/g));
});

test("buttons, keys, the slider and the list all step, and stop at the ends", async (context) => {
  const { page, moves } = await open(context, ["deals/creepy-crawly/won.txt"]);
  /** @type {[() => Promise<void>, number][]} */
  const acts = [
    [() => page.keyboard.press("ArrowLeft"), 0],
    [() => page.click("#next"), 1],
    [() => page.click("#last"), moves.length],
    [() => page.keyboard.press("ArrowRight"), moves.length],
    [() => page.click("#back"), moves.length - 1],
    [() => page.keyboard.press("Home"), 0],
    [() => page.locator("#slider").fill("7"), 7],
    [() => page.locator("#slider").press("ArrowRight"), 8],
    [() => page.locator("#moves li").nth(3).click(), 3],
    [() => page.keyboard.press("End"), moves.length],
    [() => page.click("#first"), 0],
  ];
  for (const [act, made] of acts) {
    await act();
    assert.equal(await movesMade(page), made, `${act}`);
  }
});

test("autoplay can be paused, and runs to the win", async (context) => {
  const { page, moves } = await open(context, ["deals/spider/won-small.txt"]);
  await page.clock.install();
  await page.keyboard.press("Space");
  await page.keyboard.press("Space");
  const paused = await movesMade(page);
  await page.clock.runFor(60_000);
  assert.equal(await movesMade(page), paused);
  await page.click("#play");
  await page.clock.runFor(60_000);
  assert.deepEqual([await movesMade(page), await page.locator("#play").textContent()], [moves.length, "Play"]);
});

test("a title or a file name stays text", async (context) => {
  const markup = `</script><img src=x onerror="alert(1)"> & {{story}} <!--`;
  const deal = readFileSync("deals/spider/won-small.txt", "utf8");
  for (const [name, text, shown] of [
    ["titled.txt", `title: ${markup}\n${deal}`, markup],
    ["<img src=x>.txt", deal, "<img src=x>.txt"],
  ]) {
    writeFileSync(join(folder, name), text);
    const { page } = await open(context, [join(folder, name)]);
    assert.ok((await page.locator("h1").textContent())?.endsWith(shown));
    assert.equal(await page.locator("img").count(), 0);
  }
});

test("a lost deal shows its deadlock, and nothing to step through", async (context) => {
  const deal = ["deals/creepy-crawly/lost.txt"];
  const { page } = await open(context, deal);
  assert.deepEqual(await columnsOnScreen(page), columnsByTheRules(deal, []));
  assert.match(`${await page.locator("#verdict").textContent()}`, /unwinnable/);
  assert.deepEqual((await namesOf(page, ".marked")).sort(), ["7H", "8H"]);
  assert.ok(await page.locator("#controls").isHidden());
  await photograph(page, "lost");
});

test("an unseen card is not drawn as a guess", async (context) => {
  const { page } = await open(context, ["deals/creepy-crawly/unseen.txt"]);
  assert.equal(await page.locator(".card[data-card='?']").count(), 12);
});
