// Draws cards on a table, so that all of them fit. It knows no rules.

import { capitalised, make, partsOf, spoken } from "./dom.js";

/**
 * @typedef {{cards: number[], down: number, needs?: string}} Pile Indices into `cards`, the most buried first.
 * @typedef {{kind: "stock" | "foundation" | "column", name: string, id: string}} Place
 * @typedef {{cards: (string | null)[], places: Place[], piles: Pile[], row: number}} Layout `null` is unseen.
 * @typedef {{text: string, moving: number[], target: number | null, changes: [number, Pile][]}} Step
 * @typedef {Layout & {steps: Step[]}} Story
 * @typedef {{moving?: number[], marked?: number[], targets?: number[], peek?: boolean}} Lights
 *   Cards, cards and places to point out; and whether face-down cards that are known show their names.
 * @typedef {{x: number, y: number}} Point
 */

/** In card widths: a card's height, and the strip of a covered card that names it or only shows that it is there. */
const HEIGHT = 1.4;
const WIDEST_STRIP = 0.5;
const BACK_STRIP = 0.16;
/** A column of this many readable cards fits without closing up. */
const USUAL_COLUMN = 11;
/** A stock of no more cards shows each of them. */
const FEW = 4;
/** In pixels. */
const LABEL = 16;
const MARGIN = 4;
const THINNEST_STRIP = 2;
const NARROWEST_SLOT = 24;
const WIDEST_SLOT = 104;
/** A table that is lower than this, and wide, has its stock and foundations at the side. */
const LOW_TABLE = 420;

/** @type {Record<string, string>} */
const PIPS = {
  S: "M10 0C8 4 1 7 1 12a4.2 4.2 0 0 0 7.8 2C8.6 17 8 18.5 6.5 20h7c-1.5-1.5-2.1-3-2.3-6A4.2 4.2 0 0 0 19 12C19 7 12 4 10 0z",
  C: "M10 0a4.4 4.4 0 0 1 2.6 8l.5.6A4.4 4.4 0 1 1 11.3 13.4c.2 3 .8 5 2.2 6.6h-7c1.4-1.6 2-3.6 2.2-6.6A4.4 4.4 0 1 1 6.9 8.6l.5-.6A4.4 4.4 0 0 1 10 0z",
  H: "M10 19C7 14 1 11 1 6a4.5 4.5 0 0 1 9 0a4.5 4.5 0 0 1 9 0c0 5-6 8-9 13z",
  D: "M10 0l8 10-8 10-8-10z",
};

/** @param {string} suit */
function pip(suit) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "-1.5 -1.5 23 23");
  svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "path")).setAttribute("d", PIPS[suit]);
  return svg;
}

/**
 * Gives an element the corner and the middle of a card.
 * @param {HTMLElement} element
 * @param {string | null} card
 */
export function paint(element, card) {
  if (element.dataset.card === (card ?? "?")) return;
  element.dataset.card = card ?? "?";
  const { rank, suit } = card ? partsOf(card) : { rank: "?", suit: "" };
  const name = rank === "T" ? "10" : rank;
  const centre = suit && !"JQK".includes(rank) ? pip(suit) : name;
  element.classList.toggle("red", suit === "H" || suit === "D");
  element.classList.toggle("court", "JQK".includes(rank));
  element.replaceChildren(make("span.index", {}, name, suit ? pip(suit) : ""), make("span.centre", {}, centre));
}

/**
 * The piles after each number of a story's moves.
 * @param {Story} story
 */
export function framesOf(story) {
  const frames = [story.piles];
  for (const step of story.steps) {
    const piles = [...frames[frames.length - 1]];
    for (const [place, pile] of step.changes) piles[place] = pile;
    frames.push(piles);
  }
  return frames;
}

/**
 * What the lights on the table mean.
 * @param {[look: string, meaning: string][]} entries
 */
export function makeKey(entries) {
  const entry = (/** @type {[string, string]} */ [look, meaning]) => make("li", {}, make(`i.${look}`), meaning);
  return make("ul.key", { "aria-label": "Key" }, ...entries.map(entry));
}

/**
 * The marked cards that lie in the stock, where others hide them, each with its turn.
 * @param {Layout} layout
 * @param {number[]} marked
 */
export function makeMarkedStock({ cards, places, piles, row }, marked) {
  const stock = places[0]?.kind === "stock" ? piles[0].cards.toReversed() : [];
  const entries = stock.flatMap((card, index) => {
    if (!marked.includes(card)) return [];
    const face = make("div.card.marked", { role: "img", "aria-label": spoken(cards[card] ?? "?") });
    paint(face, cards[card]);
    const turn = row > 1 ? `row ${Math.floor(index / row) + 1}, column ${(index % row) + 1}` : `card ${index + 1}`;
    return [make("li", {}, face, turn)];
  });
  return entries.length > 0 ? make("ul.in-stock", {}, make("li", {}, "In the stock:"), ...entries) : "";
}

/**
 * @param {HTMLElement} element
 * @param {Point} point
 */
function put(element, { x, y }) {
  element.style.transform = `translate(${x}px, ${y}px)`;
}

/**
 * Closes up strips until they fit, the least important first.
 * @param {{size: number, floors: number[]}[]} strips Each may shrink to its first floor, then to its second, and so on.
 * @param {number} room
 */
function fit(strips, room) {
  const total = () => strips.reduce((sum, strip) => sum + strip.size, 0);
  for (let round = 0; round < (strips[0]?.floors.length ?? 0) && total() > room; round++) {
    const give = (/** @type {(typeof strips)[0]} */ strip) => Math.max(0, strip.size - strip.floors[round]);
    const share = Math.min(1, (total() - room) / strips.reduce((sum, strip) => sum + give(strip), 0));
    for (const strip of strips) strip.size -= share * give(strip);
  }
  return strips.map((strip) => strip.size);
}

export class Table {
  /** @type {Layout & Lights} */
  scene = { cards: [], places: [], piles: [], row: 1 };
  /** @type {HTMLElement[]} */
  cards = [];
  /** @type {{area: HTMLElement, label: HTMLElement, note: HTMLElement, outline: HTMLElement}[]} */
  places = [];
  /** @type {Point[]} */
  points = [];
  drawnAt = "";
  /** Unseen cards are then spread out too, so that they can be tapped. */
  hasWideBacks = false;

  /**
   * @param {HTMLElement} root
   * @param {boolean} takesInput Each place is then a button.
   */
  constructor(root, takesInput) {
    this.root = root;
    this.takesInput = takesInput;
    this.observer = new ResizeObserver(() => {
      if (this.drawnAt !== `${root.offsetWidth} ${root.offsetHeight}`) this.drawStill();
    });
  }

  /** Cards glide when they move, but not when they are new or the window changes size. */
  drawStill() {
    this.root.classList.add("still");
    this.draw();
    void this.root.offsetWidth;
    this.root.classList.remove("still");
  }

  /** @param {Layout & Lights} scene */
  show(scene) {
    const names = (/** @type {Layout} */ layout) => layout.places.map((place) => place.name).join();
    if (names(scene) !== names(this.scene)) {
      this.places = scene.places.map(() => {
        const [label, note, outline] = [make("span.label"), make("span.label.note"), make("span.outline")];
        const area = this.takesInput ? make("button.place", { type: "button" }) : make("div.place", { role: "img" });
        area.append(label, outline, note);
        return { area, label, note, outline };
      });
      this.root.replaceChildren(...this.places.map((place) => place.area));
      this.cards = [];
    }
    const areNew = scene.cards.length !== this.cards.length;
    if (areNew) {
      for (const card of this.cards) card.remove();
      this.cards = scene.cards.map(() => this.root.appendChild(make("div.card", { "aria-hidden": "true" })));
    }
    this.scene = scene;
    if (areNew) this.drawStill();
    else this.draw();
    // Observing afresh also catches a size that changes and changes back before the next frame.
    this.observer.disconnect();
    // Drawing can add or take away a scrollbar, which changes the inner box but never the outer.
    this.observer.observe(this.root, { box: "border-box" });
    // Only a deal that is far larger than any game's makes the table scroll.
    this.cards[scene.moving?.[0] ?? -1]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * The place at a point of the window, and how deep the card there lies: -1 if there is none.
   * @param {Point} point
   */
  at({ x, y }) {
    const boxes = this.places.map(({ area }) => area.getBoundingClientRect());
    const place = boxes.findLastIndex((box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom);
    if (place < 0) return null;
    const [cards, top] = [this.scene.piles[place].cards, this.root.getBoundingClientRect().top - this.root.scrollTop];
    const depth = cards.findLastIndex((card) => top + this.points[card].y <= y);
    return { place, depth: depth < 0 ? cards.length - 1 : depth };
  }

  /**
   * Holds cards away from where they lie, until the next `show`.
   * @param {number[]} cards
   * @param {Point} by
   */
  drag(cards, by) {
    cards.forEach((card, height) => {
      this.cards[card].classList.add("held");
      this.cards[card].style.zIndex = String(2000 + height);
      put(this.cards[card], { x: this.points[card].x + by.x, y: this.points[card].y + by.y });
    });
  }

  /** The size of a card, which depends on the window, and where each place begins. */
  measure() {
    const [{ places, piles }, across, down] = [this.scene, this.root.offsetWidth, this.root.offsetHeight];
    const count = (/** @type {string} */ kind) => places.filter((place) => place.kind === kind).length;
    const [stocks, homes, columns] = [count("stock"), count("foundation"), count("column")];
    const areNamed = places.some((place) => place.id === "f1");
    const isLow = down < LOW_TABLE && across > down && stocks + homes > 0;
    const rail = isLow ? (areNamed ? 2 : 1) : 0;
    const slots = isLow ? columns + rail + 0.2 : Math.max(columns, Math.min(homes, 8) + stocks * (areNamed ? 1 : 2));
    const topRows = isLow || stocks + homes === 0 ? 0 : 1;
    const labels = LABEL * (1 + topRows * (areNamed ? 2 : 1));
    // A waste pile has no runs to close up, so the cards shrink until each of the longest can be read.
    const heights = piles.slice(stocks + homes).map((pile) => pile.cards.length);
    const covered = areNamed ? Math.max(1, ...heights) - 1 : 0;
    const strips = Math.max(USUAL_COLUMN * 0.27, covered * 0.3);
    const byColumn = (down - labels - covered * 5) / (HEIGHT * (1 + topRows) + strips);
    const byRail = rail === 2 ? (down - 5 * LABEL) / (3 * HEIGHT) : Infinity;
    const slot = Math.max(NARROWEST_SLOT, Math.min(WIDEST_SLOT, (across - MARGIN) / slots));
    const width = Math.floor(Math.max(NARROWEST_SLOT - 2, Math.min(slot * 0.93, slot - 2, byColumn, byRail)));
    const [left, height] = [Math.max(0, (across - slot * slots) / 2), width * HEIGHT];

    const origins = piles.map((_, index) => {
      const [home, column] = [index - stocks, index - stocks - homes];
      if (column >= 0) {
        const first = isLow ? slots - columns : (slots - columns) / 2;
        return { x: left + slot * (first + column), y: labels + topRows * (height + MARGIN) };
      }
      if (home < 0) return { x: left, y: LABEL };
      if (!isLow) {
        const step = Math.min(slot, (slot * (slots - stocks - 1)) / Math.max(1, homes - 1));
        return { x: left + slot * (slots - 1) - step * (homes - 1 - home), y: LABEL };
      }
      const top = LABEL + stocks * (height * (areNamed ? 1 : 2) + LABEL);
      const rows = Math.ceil(homes / rail);
      const step = Math.min(height + 2 * LABEL, (down - top - height - LABEL) / Math.max(1, rows - 1));
      return { x: left + slot * (home % rail), y: top + step * Math.floor(home / rail) };
    });
    const spare = piles[0]?.cards.length <= FEW ? Math.max(1, Math.min(FEW - 1, slots - homes - 1)) : 1;
    const fan = areNamed ? { x: 0, y: 0 } : isLow ? { x: 0, y: height } : { x: spare * slot, y: 0 };
    return { slot, width, height, origins, fan, across, down };
  }

  /**
   * How much of each covered card of a column shows. Backs close up first, then the inside of a run, and last the
   * cards that are pointed out.
   * @param {Pile} pile
   * @param {number} width
   * @param {number} room
   */
  strips(pile, width, room) {
    const { cards, moving = [], marked = [], peek } = this.scene;
    const [readable, thin] = [width * 0.3 + 6, THINNEST_STRIP];
    const parts = pile.cards.map((card) => (cards[card] === null ? null : partsOf(cards[card])));
    const follows = (/** @type {number} */ depth) => {
      const [under, over] = [parts[depth - 1], parts[depth]];
      // Cards without suits are never built, so each of them has to be read.
      return under?.suit && depth > pile.down && under.suit === over?.suit && under.number === over.number + 1;
    };
    const strips = pile.cards.slice(0, -1).map((card, depth) => {
      const size = Math.max(readable, Math.min(width * WIDEST_STRIP + 6, 34));
      if (card === moving[0] || marked.includes(card))
        return { size, floors: [readable, readable, readable, readable] };
      if (depth < pile.down) {
        if (peek && cards[card] !== null) return { size, floors: [readable, readable, thin, thin] };
        return { size: this.hasWideBacks ? size : width * BACK_STRIP + 2, floors: [readable, thin + 1, thin, thin] };
      }
      return { size, floors: [readable, readable, follows(depth) ? thin + 2 : readable, thin] };
    });
    return fit(strips, room);
  }

  draw() {
    const { cards, places, piles, row, moving = [], marked = [], targets = [], peek = false } = this.scene;
    const { slot, width, height, origins, fan, across, down } = this.measure();
    this.drawnAt = `${across} ${down}`;
    this.root.style.setProperty("--card", `${width}px`);
    piles.forEach((pile, index) => {
      const [{ area, label, note, outline }, place, origin] = [this.places[index], places[index], origins[index]];
      const strips = place.kind === "column" ? this.strips(pile, width, down - origin.y - height - MARGIN) : [];
      const isTarget = targets.includes(index);
      const x = origin.x + (slot - width) / 2;
      let y = origin.y;
      pile.cards.forEach((card, depth) => {
        const element = this.cards[card];
        const [isDown, isLast] = [depth < pile.down, depth === pile.cards.length - 1];
        const isNamed = marked.includes(card) || (peek && (place.kind !== "stock" || pile.cards.length <= FEW));
        const spread = place.kind === "stock" ? spreadInStock(depth, pile.cards.length, row) : 0;
        this.points[card] = { x: x + fan.x * spread, y: y + fan.y * spread };
        y += strips[depth] ?? 0;
        paint(element, isDown && !isNamed ? null : cards[card]);
        put(element, this.points[card]);
        element.style.zIndex = String((place.kind === "foundation" ? 20 * index : 200) + depth);
        element.dataset.place = place.id;
        element.classList.remove("held");
        element.classList.toggle("down", isDown);
        element.classList.toggle("moving", moving.includes(card));
        element.classList.toggle("marked", marked.includes(card));
        element.classList.toggle("target", isTarget && isLast);
        element.classList.toggle("covered", !isLast);
      });
      const extent = place.kind === "stock" ? fan : { x: 0, y: 0 };
      put(area, { x: origin.x, y: origin.y - LABEL });
      area.style.width = `${slot + extent.x}px`;
      area.style.height = `${place.kind === "column" ? down - origin.y + LABEL : height + LABEL + extent.y}px`;
      area.dataset.place = place.id;
      area.setAttribute("aria-label", this.describe(index));
      outline.style.left = `${(slot - width) / 2}px`;
      outline.classList.toggle("target", isTarget && pile.cards.length === 0);
      label.style.width = note.style.width = `${slot}px`;
      label.textContent = labelOf(place, pile, slot);
      note.textContent = pile.needs ? `needs ${pile.needs.replace("T", "10")}` : "";
    });
    const isOut = this.points.slice(0, cards.length).some(({ y }) => y + height > down + 1);
    this.root.classList.toggle("scrolls", isOut || origins.some(({ x }) => x + slot > across + 1));
  }

  /**
   * A place in words, for a screen reader.
   * @param {number} index
   */
  describe(index) {
    const { cards, places, piles, marked = [], targets = [] } = this.scene;
    const [place, pile] = [places[index], piles[index]];
    const name = (/** @type {number} */ card) => {
      return (
        (cards[card] === null ? "not filled in" : spoken(cards[card])) + (marked.includes(card) ? " (marked)" : "")
      );
    };
    const shown = pile.cards.slice(place.kind === "foundation" ? -1 : pile.down);
    const known = pile.cards.slice(0, pile.down).filter((card) => this.scene.peek && cards[card] !== null);
    const backs = `${pile.down} face down${known.length > 0 && this.takesInput ? `, ${known.length} of them known` : ""}`;
    const parts = [...(pile.down > 0 ? [backs] : []), ...shown.map(name)];
    const remarks =
      (pile.needs ? `; needs ${spoken(pile.needs)}` : "") + (targets.includes(index) ? "; goes here" : "");
    return `${capitalised(place.name)}: ${parts.join(", ") || "empty"}${remarks}`;
  }
}

/**
 * As much of a place's name as fits.
 * @param {Place} place
 * @param {Pile} pile
 * @param {number} slot
 */
function labelOf(place, pile, slot) {
  if (place.kind === "stock") return `Stock ${pile.cards.length}`;
  if (place.id === "foundation") return "";
  return slot >= (place.kind === "column" ? 7 : 5.5) * place.name.length
    ? capitalised(place.name)
    : place.name.replace(/^\D+/, "");
}

/**
 * How far along its fan a card of the stock lies, from 0 to 1. The fan shows how many rows are left, or a few cards.
 * @param {number} depth
 * @param {number} count
 * @param {number} row
 */
function spreadInStock(depth, count, row) {
  if (count <= FEW) return depth / (FEW - 1);
  return Math.min(1, (Math.ceil(count / row) - Math.ceil((count - depth) / row)) / 5);
}
