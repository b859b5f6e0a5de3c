// The page that `solve --html` writes: a verdict, with the win or the cards that lose.

import { inWords, make, makeScreen } from "./dom.js";
import { replay } from "./replay.js";
import { Table, makeKey } from "./table.js";

/** @type {{title: string, verdict: string, marked: number[], story: import("./table.js").Story}} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const page = makeScreen();
document.title = data.title;
document.body.prepend(page.root);
page.head.append(make("div.heading", {}, make("h1", {}, data.title), make("p.verdict", {}, inWords(data.verdict))));

const cardTable = new Table(page.felt, false);
if (data.story.steps.length > 0) {
  // The address keeps the place, so a reload does not lose it.
  const made = Number(/^#made=(\d+)$/.exec(location.hash)?.[1] ?? 0);
  const remember = (/** @type {number} */ moves) => history.replaceState(null, "", `#made=${moves}`);
  replay(page, cardTable, data.story, { first: 0, made, remember });
} else {
  cardTable.show({ ...data.story, marked: data.marked, peek: true });
  /** @type {[string, string][]} */
  const reason = data.marked.length > 0 ? [["marked", "part of the reason"]] : [];
  page.foot.append(makeKey([...reason, ["down", "face down"]]));
}
