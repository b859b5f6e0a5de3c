// What the tests of both pages share: the command, a headless browser, and ways to read the table off the screen.
//
// WINNABLE names the command, FIREFOX or else CHROMIUM the browser, and SCREENSHOTS a folder for pictures of the screens.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { chromium, firefox } from "playwright-core";

/** In milliseconds. Only a test that fails waits so long. */
const PATIENCE = 120_000;
const TOUCH = { deviceScaleFactor: 2, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1200, height: 760 } };
export const UPRIGHT = { viewport: { width: 360, height: 640 }, ...TOUCH };
export const SIDEWAYS = { viewport: { width: 667, height: 375 }, ...TOUCH };
export const PHONES = Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS });

export const folder = mkdtempSync(join(tmpdir(), "winnable-"));
export const isFirefox = Boolean(process.env.FIREFOX);

// Left to itself, the driver hides scrollbars and lifts the browser's throttles, and so hides faults.
const browser = isFirefox
  ? await firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX,
      firefoxUserPrefs: {
        "widget.gtk.overlay-scrollbars.enabled": false,
        "dom.w3c_touch_events.enabled": 1,
        "dom.navigation.navigationRateLimit.count": 200,
        "ui.prefersReducedMotion": 1,
        "browser.download.alwaysOpenPanel": false,
        // These only spare work that a page which lives for a second does not repay.
        "javascript.options.wasm_optimizingjit": false,
        "dom.ipc.processPrelaunch.enabled": false,
      },
    })
  : await chromium.launch({
      executablePath: process.env.CHROMIUM,
      // Chromium's sandbox does not start as root.
      chromiumSandbox: process.getuid?.() !== 0,
      args: ["--disable-gpu", "--disable-quic"],
      ignoreDefaultArgs: [
        "--hide-scrollbars",
        "--disable-ipc-flooding-protection",
        "--disable-background-timer-throttling",
        "--disable-backgrounding-occluded-windows",
        "--disable-renderer-backgrounding",
        "--disable-back-forward-cache",
      ],
    });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function winnable(...args) {
  return spawnSync(process.env.WINNABLE ?? "winnable", args, { encoding: "utf8" }).stdout;
}

/** Opens a page with no network, in a profile of its own. The test fails if a tab has an error or asks for anything. */
export async function visit(context, address, screen = DESKTOP) {
  const sharpness = process.env.SCREENSHOTS ? {} : { deviceScaleFactor: 1 };
  const profile = await browser.newContext({ ...screen, ...sharpness, offline: true, reducedMotion: "reduce" });
  const faults = [];
  profile.setDefaultTimeout(PATIENCE);
  profile.on("weberror", (error) => faults.push(error.error().message));
  profile.on("console", (message) => faults.push(message.text()));
  profile.on("request", (request) => {
    if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) faults.push(request.url());
  });
  context.after(async () => {
    await profile.close();
    assert.deepEqual(faults, []);
  });
  const page = await profile.newPage();
  await page.goto(address);
  return page;
}

/** In Firefox the driver makes no touch and sees no download, so those go through its WebDriver BiDi session. */
function bidiOf(page) {
  return page._connection.toImpl(page).delegate._session;
}

/** The path of the next file that the page saves. */
export async function nextDownload(page) {
  if (!isFirefox) return (await page.waitForEvent("download")).path();
  const signal = AbortSignal.timeout(PATIENCE);
  return (await once(bidiOf(page), "browsingContext.downloadEnd", { signal }))[0].filepath;
}

/** Touches a point with a finger. Further touches follow as in a double tap. */
export async function touch(page, [x, y], times = 1) {
  if (isFirefox) {
    const session = bidiOf(page);
    const tap = [{ type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    const actions = [{ type: "pointerMove", x: Math.round(x), y: Math.round(y) }, ...Array(times).fill(tap).flat()];
    const finger = { type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions };
    await session.send("input.performActions", { context: session.sessionId, actions: [finger] });
  } else {
    const [session, began] = [await page.context().newCDPSession(page), Date.now() / 1000];
    for (let count = 0; count < times; count++) {
      const timestamp = began + 0.12 * count;
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }], timestamp });
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    }
    await session.detach();
  }
  await nextFrame(page);
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

function nextFrame(page) {
  return page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
}

export async function photograph(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

/** By the keyboard, since the page takes two quick clicks on one spot for a double tap. */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).press("Enter");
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
  if (table && table.clientWidth < table.offsetWidth) faults.push("the table has a scrollbar");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the window scrolls sideways");
  return faults;
}

export async function assertAllFits(page) {
  await nextFrame(page);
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
