// What a player does on the built page of `bindings/web`, which is opened from a file and with no network.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { nextDownload, press, touch, visit } from "./browser.js";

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
