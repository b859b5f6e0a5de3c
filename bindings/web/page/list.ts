// The games and drafts that the browser keeps, each with enough to tell it from the others.

import { button, make } from "../../../crates/page/assets/dom.js";
import { framesOf, paint } from "../../../crates/page/assets/table.js";
import type { App } from "./app.ts";
import { titleOf } from "./rules.ts";
import { ask } from "./solver.ts";
import { type Listed, entries, entryOf, forget, keep } from "./store.ts";
import { ignoreSecondTap } from "./taps.ts";
import { count } from "./widgets.ts";

/** An earlier time is only a place in the order, from a store that kept no dates. */
const FIRST_DATE = Date.UTC(2000);

export function makeList(app: App): HTMLElement[] {
  const items = entries().map((entry) => makeItem(app, entry));
  return items.length > 0 ? [make("h2", {}, "Go on with"), make("ul.earlier", {}, ...items)] : [];
}

/** Shows a game or a draft as it is stored now, or the first screen if there is none. */
export function reopen(app: App, id: number | null): void {
  const entry = id === null ? null : entryOf(id);
  if (entry && "game" in entry) app[entry.watched === undefined ? "play" : "watch"](entry);
  else if (entry && "draft" in entry) app.edit(entry);
  else app.start();
}

/** A heading, some facts, and the open card of each column. */
function describe(entry: Listed): [string, (string | undefined)[], (string | null | undefined)[]] {
  if ("draft" in entry) {
    const { rules, columns } = entry.draft;
    return ["Cards you were tapping in", [titleOf(rules), entry.title], columns.map(({ cards }) => cards.at(-1))];
  }
  if (!("game" in entry)) throw new TypeError();
  const { story, rules, isWon } = ask("view", { game: entry.game, then: [] });
  const columns = framesOf(story)[story.steps.length].filter((_, place) => story.places[place].kind === "column");
  const facts = [entry.game.title, `${count(story.steps.length, "move")} made`, isWon ? "won" : ""];
  return [titleOf(rules), facts, columns.map(({ cards }) => story.cards[cards.at(-1) ?? -1])];
}

function makeItem(app: App, entry: Listed): HTMLElement {
  const open = button("", () => reopen(app, entry.id), "button.way");
  try {
    const [heading, facts, tops] = describe(entry);
    const { changed = 0 } = entry;
    const date = changed > FIRST_DATE && new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const faces = tops.flatMap((card) => {
      const face = make("span.card");
      paint(face, card ?? null);
      return card ? [face] : [];
    });
    const about = make("span", {}, facts.filter(Boolean).join(" · "));
    open.append(make("b", {}, heading), about, make("span", {}, date || ""));
    open.append(make("span.faces", { "aria-hidden": "true" }, ...faces));
  } catch {
    open.append("A damaged game");
  }
  // A forgotten game keeps its row, so no other comes under the finger, and it can be had back.
  const toggle = button("Forget", () => {
    ignoreSecondTap();
    const isForgotten = (open.disabled = item.classList.toggle("forgotten"));
    entry = isForgotten ? (entryOf(entry.id) ?? entry) : keep(entry);
    if (isForgotten) forget(entry.id);
    toggle.textContent = isForgotten ? "Bring back" : "Forget";
  });
  const item = make("li", {}, open, toggle);
  return item;
}
