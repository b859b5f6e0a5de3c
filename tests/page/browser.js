// What the tests of both pages share: the command, a headless Chromium, and ways to read the table off the screen.
//
// WINNABLE names the command, CHROMIUM the browser, and SCREENSHOTS a folder for pictures of what the tests see.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

const TOUCH = { deviceScaleFactor: 2, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1200, height: 760 } };
export const UPRIGHT = { viewport: { width: 360, height: 640 }, ...TOUCH };
export const SIDEWAYS = { viewport: { width: 667, height: 375 }, ...TOUCH };
export const PHONES = Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS });

export const folder = mkdtempSync(join(tmpdir(), "winnable-"));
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

export function winnable(...args) {
  return spawnSync(process.env.WINNABLE ?? "winnable", args, { encoding: "utf8" }).stdout;
}

/** Opens a page with no network. The test fails if the page has an error or asks for anything. */
export async function visit(context, address, screen = DESKTOP) {
  const page = await browser.newPage({ ...screen, offline: true, reducedMotion: "reduce" });
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => {
    if (!request.isNavigationRequest() && !request.url().startsWith("blob:")) faults.push(request.url());
  });
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

export async function photograph(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** The columns that hold cards, as deal text has them, read from where the cards lie on the screen. */
export function columnsOnScreen(page) {
  return page.locator(".table > .card[data-place^=c]").evaluateAll((elements) => {
    const columns = new Map();
    const cards = elements.map((element) => ({ element, box: element.getBoundingClientRect() }));
    for (const { element, box } of cards.sort((a, b) => a.box.x - b.box.x || a.box.y - b.box.y)) {
      const { card } = element.dataset;
      const name = card === "?" ? "??" : element.classList.contains("down") ? `<${card}>` : card;
      columns.set(box.x, [...(columns.get(box.x) ?? []), name]);
    }
    return [...columns.values()].map((column) => column.join(" "));
  });
}

export function columnsIn(text) {
  return [...text.matchAll(/^\d+: (.+)$/gm)].map((match) => match[1]);
}

export function namesOf(page, selector) {
  return page.locator(`.table ${selector}`).evaluateAll((cards) => cards.map((card) => card.dataset.card));
}

/** Runs in the page. What is out of view, or has a label that does not fit it. */
function misfits() {
  const faults = [];
  const [window, table] = [new DOMRect(0, 0, innerWidth, innerHeight), document.querySelector(".table")];
  for (const element of document.querySelectorAll(".table > .card, .outline, button:not(.place), input, select")) {
    const [box, room] = [
      element.getBoundingClientRect(),
      table?.contains(element) ? table.getBoundingClientRect() : window,
    ];
    const isOut =
      box.left < room.left - 1 || box.right > room.right + 1 || box.top < room.top - 1 || box.bottom > room.bottom + 1;
    const isCramped = element.matches("button:not(.card)") && element.scrollWidth > element.clientWidth + 1;
    if (element.checkVisibility() && (isOut || isCramped)) faults.push(element.dataset.card ?? element.textContent);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the window scrolls sideways");
  return faults;
}

export async function assertAllFits(page) {
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  assert.deepEqual(await page.evaluate(misfits), []);
}

/** Steps through a replay. On every move all must fit, and the name of the first card that moves must be readable. */
export async function assertEveryMoveIsInView(page) {
  await assertAllFits(page);
  const { moves, faults } = await page.evaluate(`(${stepThrough})(${misfits})`);
  assert.ok(moves > 0);
  assert.deepEqual(faults, []);
}

async function stepThrough(findMisfits) {
  const [caption, faults] = [document.querySelector(".caption"), []];
  let moves = 0;
  for (; caption.textContent !== "Won."; moves++) {
    const height = document.querySelector(".table").clientHeight;
    const moving = [...document.querySelectorAll(".table > .moving")].map((card) => card.getBoundingClientRect());
    const [first, second] = moving.sort((a, b) => a.top - b.top);
    const isDeal = caption.textContent.includes("Deal");
    const isLit = first && (isDeal || document.querySelector(".table .target"));
    const strip = document.querySelector(".table > .moving .index")?.getBoundingClientRect().height;
    const isReadable = isDeal || !second || second.top - first.top >= strip;
    if (!isLit || !isReadable || findMisfits().length > 0) faults.push(`${caption.textContent} ${findMisfits()}`);
    document.querySelector("[aria-keyshortcuts=ArrowRight]").click();
    if (document.querySelector(".table").clientHeight !== height) {
      await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    }
  }
  return { moves, faults };
}
