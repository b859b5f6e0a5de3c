// What a player does on the built page of `bindings/web`, which is opened from a file and with no network.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { nextDownload, photograph, press, touch, visit, winnable } from "./browser.js";

export const PAGE = "bindings/web/dist/index.html";
export const ADDRESS = pathToFileURL(PAGE).href;

export function choose(page, way) {
  return page.getByRole("button", { name: way }).press("Enter");
}

export async function paste(context, text, screen) {
  const page = await visit(context, ADDRESS, screen);
  await choose(page, "Paste or open");
  await page.getByLabel("Paste the deal").fill(text);
  await press(page, "Open");
  return page;
}

export async function numbered(context, game, number, screen, program = "") {
  const page = await visit(context, ADDRESS, screen);
  await page.getByLabel("Game", { exact: true }).selectOption(game);
  await choose(page, "Enter a deal number");
  await page.getByLabel("Deal number").fill(number);
  await page.getByLabel("Numbered by").selectOption(program);
  await press(page, "Open");
  return page;
}

export function deal(name) {
  return readFileSync(`deals/${name}.txt`, "utf8");
}

export async function says(page, words) {
  await page.getByRole("status").filter({ hasText: words }).waitFor();
}

export function pick(page, card) {
  return page.locator(`.palette [data-card="${card}"]`).press("Enter");
}

/** The middle of the strip that names a card, or of a place's last card. */
export async function pointOf(page, what) {
  const card = page.locator(`.table > .card:is([data-card="${what}"], [data-place="${what}"])`);
  const boxes = await card.evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
  const box =
    boxes.sort((a, b) => b.y - a.y)[0] ?? (await page.locator(`[data-place="${what}"] .outline`).first().boundingBox());
  return [box.x + box.width / 2, box.y + 4];
}

export async function tap(page, ...targets) {
  for (const what of targets) await touch(page, await pointOf(page, what));
}

export async function downloaded(page, label) {
  const [path] = await Promise.all([nextDownload(page), press(page, label)]);
  return path;
}

export async function startTapping(context, game, suits, screen) {
  const page = await visit(context, ADDRESS, screen);
  await page.getByLabel("Game", { exact: true }).selectOption(game);
  if (suits) await page.getByLabel("Suits").selectOption(suits);
  await choose(page, "Tap in my cards");
  return page;
}

export function heading(page, words) {
  return page.locator("header").filter({ hasText: words }).waitFor();
}

/** Deal text as its player first sees it. */
export function asSeen(text) {
  return text.replace(/<..>/g, "??").replace(/^stock:.*$/m, (line) => line.replace(/ \w+/g, " ??"));
}

/** Runs in the page. Follows the hints until a card is asked for or the game ends, and returns what it was told. */
async function followHints() {
  const told = [];
  for (;;) {
    const words = document.querySelector(".message").textContent;
    const next = document.querySelector(".actions > button");
    if (words.includes("Searching")) await new Promise((resolve) => setTimeout(resolve, 10));
    else if (!/Hint:|Best guess:/.test(words)) return { told, words };
    else told.push(words), next.click();
  }
}

/** Keeps a game of its own by the command's rules, and names only cards that are face up in that. */
export async function playByHints(page, source) {
  const [start, moves] = [JSON.parse(winnable("deal", ...source, "--to", "json")), []];
  const own = () => JSON.parse(winnable("deal", ...source, "--played", JSON.stringify(moves), "--to", "json"));
  for (let questions = 0; questions <= 104; questions++) {
    const { told, words } = await page.evaluate(followHints);
    for (const hint of told) {
      const [, undo] = /Undo (\d+)/.exec(hint) ?? [];
      const [, more = 0, from, to] = /(?:and (\d+) more )?from column (\d+) to .*column (\d+)/.exec(hint) ?? [];
      if (undo) moves.length -= undo;
      else moves.push(from ? { from: `c${from}`, to: `c${to}`, count: Number(more) + 1 } : { from: "stock", to: "tableau" });
    }
    const [, how, column] = /Which card (was dealt|turned up) \w+ column (\d+)/.exec(words) ?? [];
    const { columns, stock } = moves.length > 0 ? own() : start;
    if (!how) return { words, left: stock.length + columns.flatMap(({ cards }) => cards).length };
    await pick(page, columns[column - 1].cards.at(-1));
    if (questions === 30) await photograph(page, "led");
  }
}
