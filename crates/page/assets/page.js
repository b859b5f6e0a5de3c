// The page that `solve --html` writes: a verdict, with the win or the cards that lose.

import { inWords, make, makeScreen } from "./dom.js";
import { replay } from "./replay.js";
import { Table, makeKey, makeMarkedStock } from "./table.js";

const REST_MILLISECONDS = 400;

/** @type {{title: string, verdict: string, marked: number[], story: import("./table.js").Story}} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const page = makeScreen();
document.title = data.title;
document.body.prepend(page.root);
page.head.append(make("div.heading", {}, make("h1", {}, data.title), make("p.verdict", {}, inWords(data.verdict))));

const cardTable = new Table(page.felt, false);
if (data.story.steps.length > 0) {
  // The address keeps the place, so a reload does not lose it. Browsers ignore a flood of changes to it, so it is
  // written only when a gesture ends or the replay comes to rest.
  const inAddress = () => Number(/^#made=(\d+)$/.exec(location.hash)?.[1] ?? 0);
  let [made, timer] = [inAddress(), 0];
  const write = () => made !== inAddress() && history.replaceState(null, "", `#made=${made}`);
  const remember = (/** @type {number} */ moves) => {
    made = moves;
    clearTimeout(timer);
    timer = window.setTimeout(write, REST_MILLISECONDS);
  };
  const jump = replay(page, cardTable, data.story, { first: 0, made, remember });
  for (const type of ["click", "keyup", "pointerup"]) addEventListener(type, write);
  addEventListener("hashchange", () => jump(inAddress()));
} else {
  page.root.classList.add("told");
  cardTable.show({ ...data.story, marked: data.marked, peek: true });
  /** @type {[string, string][]} */
  const reason = data.marked.length > 0 ? [["marked", "part of the reason"]] : [];
  page.foot.append(makeMarkedStock(data.story, data.marked), makeKey([...reason, ["down", "face down"]]));
}
