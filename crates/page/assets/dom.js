// Elements and words. Text enters the page only through `make`, which never reads it as markup.

/**
 * @param {string} spec A tag, and any classes after full stops.
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} act
 * @param {string} spec
 */
export function button(label, act, spec = "button") {
  const element = /** @type {HTMLButtonElement} */ (make(spec, { type: "button" }, label));
  element.addEventListener("click", act);
  return element;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLElement} control
 * @param {boolean} isUseless
 */
export function dim(control, isUseless) {
  control.setAttribute("aria-disabled", String(isUseless));
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @type {Record<string, string>} */
const SYMBOLS = { C: "♣", S: "♠", H: "♥", D: "♦" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", S: "spades", H: "hearts", D: "diamonds" };
/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

/**
 * The solver's words, with cards named as the table draws them: `TH` is `10♥`.
 * @param {string} text
 */
export function inWords(text) {
  const suited = text.replace(/\b([A2-9TJQK]|\d\d+)([CSHD])\b/g, (_, rank, suit) => rank + SYMBOLS[suit]);
  return suited.replace(/\bT\b/g, "10");
}

/** @param {string} card */
export function partsOf(card) {
  const suit = card.length > 1 && card.slice(-1) in SUITS ? card.slice(-1) : "";
  const rank = card.slice(0, card.length - suit.length);
  return { rank, suit, number: Number(rank) || "A23456789TJQK".indexOf(rank) + 1 };
}

/**
 * A card for a screen reader.
 * @param {string} card
 */
export function spoken(card) {
  const { rank, suit } = partsOf(card);
  return (RANKS[rank] ?? rank) + (suit ? ` of ${SUITS[suit]}` : "");
}

/** A heading, the table, a list beside it and the controls, which `screen.css` fits to any window. */
export function makeScreen() {
  const [head, felt, side, foot] = [make("header"), make("main.table"), make("aside"), make("footer")];
  return { root: make("div.screen", {}, head, felt, side, foot), head, felt, side, foot };
}
