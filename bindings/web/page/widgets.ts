// Small parts that several screens use.

import { button, capitalised, dim, inWords, make, partsOf, spoken } from "../../../crates/page/assets/dom.js";
import { paint } from "../../../crates/page/assets/table.js";
import { goDeeper } from "./app.ts";
import { withOptionsInWords } from "./rules.ts";

/** An error or a remark of the solver's, as a sentence. */
export function sentence(error: unknown): string {
  const text = inWords(error instanceof Error ? error.message : String(error));
  const named = withOptionsInWords(text)
    .replace(/\bc(\d+)\b/g, "column $1")
    .replace(/\bf(\d+)\b/g, "foundation $1");
  return capitalised(named) + (/[.?!]$/.test(named) ? "" : ".");
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function openDialog(title: string, ...content: (Node | string)[]): HTMLDialogElement {
  const dialog = make("dialog", { "aria-label": title }) as HTMLDialogElement;
  const top = make(
    "div.top",
    {},
    make("h2", {}, title),
    button("Close", () => dialog.close()),
  );
  dialog.append(top, ...content.map((part) => (typeof part === "string" ? make("p", {}, part) : part)));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  goDeeper();
  return dialog;
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A bar that fills over a search's time, and a button that ends it sooner. */
export function makeProgress(words: string, seconds: number, running: AbortController): HTMLElement {
  const bar = make("progress", { max: String(seconds), value: "0", "aria-label": words }) as HTMLProgressElement;
  const [clock, began] = [make("span", { "aria-hidden": "true" }), performance.now()];
  const timer = setInterval(() => {
    bar.value = (performance.now() - began) / 1000;
    clock.textContent = ` ${Math.floor(bar.value)} s of at most ${seconds}`;
  }, 200);
  running.signal.addEventListener("abort", () => clearInterval(timer));
  return make(
    "div.progress",
    {},
    make("div", {}, make("p", {}, words, clock), bar),
    button("Stop", () => running.abort()),
  );
}

/**
 * Every card of a deck once: a suit to a row or, where a finger could not hit so narrow a key, to a block.
 * It is one stop for the Tab key; the arrows move within it.
 */
export class Palette {
  readonly root = make("div.palette", { role: "group", "aria-label": "Cards" });
  private readonly buttons = new Map<string, HTMLButtonElement>();
  private typedRank = "";

  constructor(deck: string[], pick: (card: string) => void) {
    const order = (card: string) => 20 * "SHCD".indexOf(partsOf(card).suit) + partsOf(card).number;
    const cards = [...new Set(deck)].sort((a, b) => order(a) - order(b));
    const suits = [...new Set(cards.map((card) => partsOf(card).suit))];
    for (const card of cards) {
      const choice = button("", () => pick(card), "button.card");
      const { suit, number } = partsOf(card);
      const [along, block] = [((number - 1) % 7) + 1, 2 * suits.indexOf(suit) + Math.ceil(number / 7)];
      // More than two suits stand upright, side by side, which takes fewer rows.
      choice.style.setProperty("--cell", suits.length > 2 ? `${along} / ${block}` : `${block} / ${along}`);
      paint(choice, card);
      choice.setAttribute("aria-label", spoken(card));
      choice.tabIndex = this.buttons.size === 0 ? 0 : -1;
      this.buttons.set(card, this.root.appendChild(choice));
    }
    const across = deck.some((card) => partsOf(card).suit) ? Math.max(...deck.map((card) => partsOf(card).number)) : 7;
    this.root.style.setProperty("--across", String(across));
    this.root.classList.toggle("upright", suits.length > 2);
    this.root.addEventListener("keydown", (event) => {
      const strides = new Map([
        ["ArrowLeft", -1],
        ["ArrowRight", 1],
        ["ArrowUp", -across],
        ["ArrowDown", across],
      ]);
      const [choices, stride] = [[...this.buttons.values()], strides.get(event.key)];
      const next = stride && choices[choices.indexOf(event.target as HTMLButtonElement) + stride];
      if (!next) return;
      event.preventDefault();
      for (const choice of choices) choice.tabIndex = choice === next ? 0 : -1;
      next.focus();
    });
  }

  /** Greys out all but these. */
  offer(cards: string[]): void {
    for (const [card, choice] of this.buttons) dim(choice, !cards.includes(card));
  }

  /** A rank and then a suit's letter pick a card. A ten is T or 10. */
  type(event: KeyboardEvent): void {
    if (event.key.length !== 1 || event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key.toUpperCase().replace("0", "T");
    (this.buttons.get(this.typedRank + key) ?? this.buttons.get(key))?.click();
    this.typedRank = key;
  }
}

/** Lets the left and right arrows move among the places of a table. */
export function walkPlaces(root: HTMLElement, event: KeyboardEvent): HTMLElement | null {
  const stride = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!stride) return null;
  const places = [...root.querySelectorAll<HTMLElement>(".place")];
  const next = places[(places.indexOf(event.target as HTMLElement) + stride + places.length) % places.length];
  event.preventDefault();
  next.focus();
  return next;
}
