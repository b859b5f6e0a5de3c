// Draws a deal and steps through its moves. It knows no rules: each step lists the piles that it changes.

/**
 * @typedef {{cards: number[], down: number}} Pile Indices into `Story.cards`, the most buried first.
 * @typedef {{kind: "stock" | "home" | "column", label: string}} Place A home is a foundation, or where suits leave to.
 * @typedef {{rank: string, suit: string, marked: boolean}} Card
 * @typedef {{text: string, moving: number[], target: number | null, changes: [number, Pile][]}} Step
 * @typedef {{title: string, verdict: string, cards: Card[], places: Place[], piles: Pile[], steps: Step[]}} Story
 * @typedef {{x: number, y: number}} Point
 */

const AUTOPLAY_MILLISECONDS = 700;
const MOST_MOVES_LISTED = 5000;
/** A card's height, and how much of a covered card shows, in card widths. */
const HEIGHT = 1.4;
const STRIP = 0.36;
const THINNEST_STRIP = 0.28;
/** How much of its slot a card fills. */
const FILL = 0.88;
/** In pixels. */
const LABEL = 20;
const MARGIN = 4;
const NARROWEST_SLOT = 30;
const WIDEST_SLOT = 92;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page lacks #${id}`);
  return element;
}

/**
 * @param {HTMLElement} parent
 * @param {string} tag
 * @param {string} className
 */
function add(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

/**
 * @param {HTMLElement} parent
 * @param {string} suit
 */
function addPip(parent, suit) {
  const svg = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "use")).setAttribute("href", `#${suit}`);
}

/** @param {Card} card */
function addCard({ rank, suit, marked }) {
  const element = add(table, "div", "card");
  element.dataset.card = rank + suit;
  element.classList.toggle("red", suit === "H" || suit === "D");
  element.classList.toggle("marked", marked);
  const face = rank === "T" ? "10" : rank;
  for (const part of [add(element, "div", "index", face), add(element, "div", "centre", suit ? "" : face)]) {
    if (suit) addPip(part, suit);
  }
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Point} point
 */
function put(element, { x, y }) {
  element.style.transform = `translate(${x}px, ${y}px)`;
}

/** @type {Story} */
const story = JSON.parse(find("story", HTMLScriptElement).text);
const table = find("table", HTMLDivElement);
const list = find("moves", HTMLOListElement);
const slider = find("slider", HTMLInputElement);
const labels = story.places.map((place) => add(table, "div", "label", place.label));
const outlines = story.places.map(() => add(table, "div", "place"));
const cards = story.cards.map(addCard);
const last = story.steps.length;

/** The piles after each number of moves. */
const frames = [story.piles];
for (const step of story.steps) {
  const piles = [...frames[frames.length - 1]];
  for (const [place, pile] of step.changes) piles[place] = pile;
  frames.push(piles);
}

const firstColumn = story.places.findIndex((place) => place.kind === "column");
const columnsEver = frames.flatMap((piles) => piles.slice(firstColumn));
const tallest = columnsEver.reduce((most, pile) => Math.max(most, pile.cards.length), 1);

let made = 0;
let autoplay = 0;

/** The stock and the homes share the top row. Cards keep one size, at which the game's tallest column fits. */
function measure() {
  const [columns, homes] = [story.places.length - firstColumn, firstColumn - 1];
  const slots = Math.max(columns, Math.min(homes, 8) + 2);
  const room = table.clientHeight - 2 * LABEL - (tallest + 3) * MARGIN;
  const byHeight = room / (2 * HEIGHT + (tallest - 1) * THINNEST_STRIP) / FILL;
  const fitting = Math.min((table.clientWidth - 2 * MARGIN) / slots, byHeight);
  const slot = Math.max(NARROWEST_SLOT, Math.min(WIDEST_SLOT, fitting));
  const width = Math.floor(slot * FILL);
  const left = Math.max(MARGIN, (table.clientWidth - slot * slots) / 2) + (slot - width) / 2;
  const homeSlot = Math.min(slot, (slot * (slots - 2)) / homes);
  const origins = story.places.map(({ kind }, index) => {
    if (kind === "stock") return { x: left, y: LABEL };
    if (kind === "home") return { x: left + slot * (slots - 1) - homeSlot * (homes - index), y: LABEL };
    return { x: left + slot * (index - homes - 1 + (slots - columns) / 2), y: 2 * LABEL + MARGIN + width * HEIGHT };
  });
  return { slot, width, origins, spareSlots: slots - homes };
}

/**
 * How far apart a column's cards lie. A long column closes up, while its ranks can still be read.
 * @param {Pile} pile
 * @param {number} width
 * @param {number} room
 */
function spacing(pile, width, room) {
  const readable = width * THINNEST_STRIP + MARGIN;
  return Math.max(readable, Math.min(width * STRIP + 5, (room - width * HEIGHT) / Math.max(1, pile.cards.length - 1)));
}

function drawTable() {
  const { slot, width, origins, spareSlots } = measure();
  const step = story.steps.at(made);
  table.style.setProperty("--card", `${width}px`);
  frames[made].forEach((pile, place) => {
    const { x, y } = origins[place];
    const { kind, label } = story.places[place];
    const gap = kind === "column" ? spacing(pile, width, table.clientHeight - y - 2 * MARGIN) : 0;
    const isSpread = kind === "stock" && story.piles[place].cards.length <= spareSlots;
    const isTarget = step?.target === place;
    labels[place].textContent = kind === "stock" ? `${label}: ${pile.cards.length}` : label;
    put(labels[place], { x, y: y - LABEL + 1 });
    put(outlines[place], { x, y });
    outlines[place].classList.toggle("target", isTarget && pile.cards.length === 0);
    pile.cards.forEach((id, depth) => {
      const [card, isTop] = [cards[id], depth === pile.cards.length - 1];
      put(card, { x: x + (isSpread ? (pile.cards.length - 1 - depth) * slot : 0), y: y + depth * gap });
      card.style.zIndex = String(depth + 1);
      card.dataset.place = kind;
      card.classList.toggle("down", depth < pile.down);
      card.classList.toggle("moving", step?.moving.includes(id) ?? false);
      card.classList.toggle("target", isTarget && isTop);
    });
  });
}

/** The table in words, for a screen reader. */
function describeTable() {
  const name = (/** @type {number} */ id) => story.cards[id].rank + story.cards[id].suit;
  const columns = frames[made].flatMap((pile, place) => {
    const { kind, label } = story.places[place];
    return kind === "column" ? [`${label}: ${pile.cards.slice(pile.down).map(name).join(" ") || "empty"}`] : [];
  });
  table.setAttribute("aria-label", columns.join("; "));
}

/** @param {number} moves */
function show(moves) {
  list.children[made]?.removeAttribute("aria-current");
  made = Math.max(0, Math.min(last, moves));
  list.children[made]?.setAttribute("aria-current", "step");
  list.children[made]?.scrollIntoView({ block: "center" });
  slider.value = String(made);
  const caption = made < last ? `Move ${made + 1} of ${last}: ${story.steps[made].text}` : "Won.";
  find("caption", HTMLElement).textContent = caption;
  for (const id of ["first", "back"]) find(id, HTMLButtonElement).disabled = made === 0;
  for (const id of ["next", "last"]) find(id, HTMLButtonElement).disabled = made === last;
  if (made === last) pause();
  drawTable();
  describeTable();
}

function pause() {
  window.clearInterval(autoplay);
  autoplay = 0;
  find("play", HTMLButtonElement).textContent = "Play";
}

function playOrPause() {
  if (autoplay) return pause();
  show(made === last ? 0 : made + 1);
  if (made === last) return;
  autoplay = window.setInterval(() => show(made + 1), AUTOPLAY_MILLISECONDS);
  find("play", HTMLButtonElement).textContent = "Pause";
}

/** @param {number} moves */
function jump(moves) {
  pause();
  show(moves);
}

/** @type {[button: string, key: string, act: () => void][]} */
const controls = [
  ["first", "Home", () => jump(0)],
  ["back", "ArrowLeft", () => jump(made - 1)],
  ["play", " ", playOrPause],
  ["next", "ArrowRight", () => jump(made + 1)],
  ["last", "End", () => jump(last)],
];
for (const [button, , act] of controls) find(button, HTMLButtonElement).addEventListener("click", act);
document.addEventListener("keydown", (event) => {
  const control = controls.find(([, key]) => key === event.key);
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!control || pressesButton || event.altKey || event.ctrlKey || event.metaKey || last === 0) return;
  event.preventDefault();
  control[2]();
});
slider.max = String(last);
slider.addEventListener("input", () => jump(slider.valueAsNumber));

list.hidden = last === 0 || last > MOST_MOVES_LISTED;
if (!list.hidden) {
  story.steps.forEach((step, moves) => add(list, "li", "", step.text).addEventListener("click", () => jump(moves)));
}
find("controls", HTMLElement).hidden = last === 0;
document.title = find("title", HTMLElement).textContent = story.title;
find("verdict", HTMLElement).textContent = story.verdict;
show(0);
new ResizeObserver(drawTable).observe(table);
