// A draft with a cursor: the edits that tapping makes, and the picture of the table that they are made on.

import { partsOf } from "../../../crates/page/assets/dom.js";
import type { Layout, Place } from "../../../crates/page/assets/table.js";
import type { Draft } from "./solver.ts";

/** A stock that is drawn card by card is laid out this wide. */
const STOCK_WIDTH = 8;

/**
 * In the stock, `pile` and `depth` are the column and the row in which the card is shown. In a column, `depth` may be
 * just past the last card, where the next one is added.
 */
type Cursor = { area: "column" | "foundation" | "stock"; pile: number; depth: number };

export class Sheet {
  cursor: Cursor = { area: "column", pile: 0, depth: 0 };
  /** Nothing is left to fill in, so the cursor is hidden and no tap on the palette can replace a card. */
  isResting = false;
  /** The layout is not the opening's. Cards then go on into one column until the player leaves it. */
  isHalfPlayed = false;
  /** The column that the cursor has just left by itself, on being given its last card. */
  private filled: number | null = null;
  readonly hasSuits: boolean;
  private readonly draft: Draft;

  constructor(draft: Draft) {
    this.draft = draft;
    this.hasSuits = draft.deck.some((card) => partsOf(card).suit !== "");
    this.turnTo(draft.stock.length > 0 && draft.columns.every((column) => column.cards.length === 0));
  }

  /** Returns a function that puts everything back as it is now. */
  snapshot(): () => void {
    const { cursor, isResting, isHalfPlayed, filled } = this;
    const [draft, state] = structuredClone([this.draft, { cursor, isResting, isHalfPlayed, filled }]);
    return () => {
      Object.assign(this.draft, draft);
      Object.assign(this, state);
    };
  }

  get showsStock(): boolean {
    return this.cursor.area === "stock";
  }

  private get drawsSingly(): boolean {
    return !this.hasSuits;
  }

  private get stockWidth(): number {
    return this.drawsSingly ? STOCK_WIDTH : this.draft.row;
  }

  private get noun(): string {
    return this.hasSuits ? "column" : "pile";
  }

  /** The list that the cursor is in, and its index there. */
  private get slot(): [(string | null)[], number] {
    const { area, pile, depth } = this.cursor;
    if (area === "stock") return [this.draft.stock, depth * this.stockWidth + pile];
    return area === "column" ? [this.draft.columns[pile].cards, depth] : [this.draft.foundations, pile];
  }

  get(): string | null {
    const [cards, index] = this.slot;
    return this.isResting ? null : (cards[index] ?? null);
  }

  /** Names the card at the cursor, and goes on to the next. */
  put(card: string): void {
    const [cards, index] = this.slot;
    const wasNamed = this.get() !== null;
    if (index < cards.length || !this.showsStock) cards[index] = card;
    this.advance(wasNamed);
  }

  where(): string {
    const { area, pile, depth } = this.cursor;
    if (area === "column") return `${this.noun} ${pile + 1}, card ${depth + 1}`;
    if (area === "foundation") return this.hasSuits ? "a foundation" : `foundation ${pile + 1}`;
    return this.drawsSingly
      ? `card ${this.slot[1] + 1} of the stock`
      : `row ${depth + 1} of the stock, for column ${pile + 1}`;
  }

  private faceUpGaps(): Cursor[] {
    return this.draft.columns.flatMap(({ cards, down }, pile) => {
      return cards.flatMap((card, depth): Cursor[] =>
        card === null && depth >= down ? [{ area: "column", pile, depth }] : [],
      );
    });
  }

  gaps(): number {
    return this.faceUpGaps().length;
  }

  turnTo(stock: boolean): void {
    const gap = this.faceUpGaps()[0];
    if (stock) return this.goToStock(Math.max(0, this.draft.stock.indexOf(null)));
    this.moveTo(gap ?? { area: "column", pile: 0, depth: this.draft.columns[0].cards.length });
    this.isResting = gap === undefined;
  }

  private moveTo(cursor: Cursor): void {
    [this.cursor, this.isResting, this.filled] = [cursor, false, null];
  }

  private goToStock(index: number): void {
    const at = Math.max(0, Math.min(index, this.draft.stock.length - 1));
    this.moveTo({ area: "stock", pile: at % this.stockWidth, depth: Math.floor(at / this.stockWidth) });
  }

  /** To the first face-up card of a column that is not filled in, or else past its end. */
  goToGap(pile: number): void {
    const end: Cursor = { area: "column", pile, depth: this.draft.columns[pile].cards.length };
    this.moveTo(this.faceUpGaps().find((gap) => gap.pile === pile) ?? end);
  }

  /** Goes on to the next column. Face-up gaps after the last named card were not needed, and go. */
  next(): void {
    const pile = this.filled ?? this.cursor.pile;
    const { cards, down } = this.draft.columns[pile];
    while (cards.at(-1) === null && cards.length > (down > 0 ? down + 1 : 0)) cards.pop();
    this.isHalfPlayed = true;
    this.goToGap((pile + 1) % this.draft.columns.length);
  }

  /** `place` is an index into the scene's places. */
  goTo(place: number, depth: number): void {
    const { places, piles } = this.scene().scene;
    const { kind } = places[place];
    const [last, pile] = [piles[place].cards.length - 1, place - places.findIndex((other) => other.kind === kind)];
    const within = Math.max(0, Math.min(depth, last));
    if (this.showsStock) return this.goToStock(within * this.stockWidth + place);
    if (kind === "stock") return this.turnTo(true);
    if (kind === "column" && depth > last) return this.goToGap(pile);
    this.moveTo({ area: kind, pile, depth: within });
  }

  /** After a face-down card comes the next one, for whoever knows them all; otherwise the next face-up gap. */
  private advance(wasNamed: boolean): void {
    const [{ area, pile, depth }, [cards, index], { columns }] = [this.cursor, this.slot, this.draft];
    if (area === "stock" && !wasNamed && cards[index + 1] === null) return this.goToStock(index + 1);
    this.isResting = true;
    if (area !== "column") return;
    const gaps = this.faceUpGaps();
    const next = gaps.find((gap) => gap.pile > pile || (gap.pile === pile && gap.depth > depth)) ?? gaps[0];
    const knowsAll = columns[pile].down > 0 && cards[0] !== null;
    const following = columns.findIndex((column, other) => other > pile && column.cards.includes(null));
    if (depth < columns[pile].down && cards[depth + 1] === null) return this.moveTo({ area, pile, depth: depth + 1 });
    if (!wasNamed && (this.isHalfPlayed || !this.hasSuits)) return this.goToGap(pile);
    if (knowsAll && next?.pile !== pile && following >= 0) {
      this.moveTo({ area, pile: following, depth: columns[following].cards.indexOf(null) });
    } else if (next) this.moveTo(next);
    if (!wasNamed && (this.isResting || this.cursor.pile !== pile)) this.filled = pile;
  }

  canTurnUp(): boolean {
    return this.cursor.area === "column" && this.draft.columns[this.filled ?? this.cursor.pile].down > 0;
  }

  /** One card fewer is face down in the column that is being entered. */
  turnUp(): void {
    if (!this.canTurnUp()) return;
    const pile = this.filled ?? this.cursor.pile;
    const column = this.draft.columns[pile];
    if (column.cards[--column.down] === null) column.cards.splice(column.down, 1);
    this.isHalfPlayed = true;
    this.goToGap(pile);
  }

  canResize(): boolean {
    return this.cursor.area === "column" || (this.showsStock && !this.drawsSingly);
  }

  /** Room for a card after this one, or after the one that was just named; in the stock, for a row. */
  add(): void {
    const [{ stock, longestStock, row, deck }, [cards, index]] = [this.draft, this.slot];
    if (!this.canResize() || cards.length >= deck.length) return;
    if (this.showsStock) {
      // Only the last row can be short.
      const more = Math.min((stock.length === 0 && longestStock % row) || row, longestStock - stock.length);
      stock.unshift(...Array<null>(more).fill(null));
      return this.goToStock(0);
    }
    const [column, { pile }] = [this.draft.columns[this.cursor.pile], this.cursor];
    this.isHalfPlayed = true;
    if (this.filled !== null || (index >= column.down && (index >= cards.length - 1 || cards[index] === null))) {
      return this.goToGap(this.filled ?? pile);
    }
    cards.splice(index + 1, 0, null);
    if (index < column.down) column.down++;
    this.moveTo({ area: "column", pile, depth: index + 1 });
  }

  /** Takes the name off this card or, if it has none, takes it away; in the stock, with its row. */
  remove(): void {
    const [cards, index] = this.slot;
    if (this.get() !== null) {
      if (this.hasSuits || this.cursor.area !== "foundation") cards[index] = null;
    } else if (this.isResting || !this.canResize()) {
      return;
    } else if (this.showsStock) {
      cards.splice(this.cursor.depth * this.draft.row, this.draft.row);
      this.goToStock(index);
    } else {
      const column = this.draft.columns[this.cursor.pile];
      cards.splice(Math.min(index, cards.length - 1), 1);
      if (index < column.down) column.down--;
      if (column.down > 0 && cards.length === column.down) cards.push(null);
      this.isHalfPlayed = true;
      this.goToGap(this.cursor.pile);
    }
  }

  /** Takes the rows that have been dealt out of the stock, if the count shows that, and none of their cards is named. */
  dealRows(surplus: number): boolean {
    const { stock, row, longestStock } = this.draft;
    const left = stock.length - surplus;
    const isWhole = surplus > 0 && (left === 0 || (left > 0 && (longestStock - left) % row === 0));
    return isWhole && stock.slice(0, surplus).every((card) => card === null) && stock.splice(0, surplus).length > 0;
  }

  /** A stock that is drawn card by card holds just what lies nowhere else. */
  balanceStock(unplaced: number): void {
    if (!this.drawsSingly) return;
    const { stock } = this.draft;
    const wanted = Math.max(0, unplaced - this.gaps());
    while (stock.filter((card) => card === null).length > wanted) stock.splice(stock.lastIndexOf(null), 1);
    while (stock.filter((card) => card === null).length < wanted) stock.push(null);
  }

  /** With the index of the cursor's card, if it has one, and of its place. */
  scene(): { scene: Layout; cursor: number | null; place: number } {
    const { stock, foundations, columns, row, longestStock } = this.draft;
    const scene: Layout = { cards: [], places: [], piles: [], row };
    const add = (kind: Place["kind"], name: string, id: string, cards: (string | null)[], down: number) => {
      scene.places.push({ kind, name, id });
      scene.piles.push({ cards: cards.map((card) => scene.cards.push(card) - 1), down });
    };
    if (this.showsStock) {
      for (let pile = 0; pile < this.stockWidth; pile++) {
        const cards = stock.filter((_, index) => index % this.stockWidth === pile);
        add("column", this.drawsSingly ? `stock from ${pile + 1}` : `for column ${pile + 1}`, `s${pile + 1}`, cards, 0);
      }
    } else {
      if (longestStock > 0)
        add(
          "stock",
          "the stock",
          "stock",
          stock.map(() => null),
          stock.length,
        );
      foundations.forEach((top, index) => {
        const [name, id] = this.hasSuits
          ? ["a foundation", "foundation"]
          : [`foundation ${index + 1}`, `f${index + 1}`];
        add("foundation", name, id, top ? [top] : [], 0);
      });
      columns.forEach(({ cards, down }, index) => {
        const isOpen = !this.isResting && this.slot[0] === cards && this.cursor.depth >= cards.length;
        add("column", `${this.noun} ${index + 1}`, `c${index + 1}`, isOpen ? [...cards, null] : cards, down);
      });
    }
    const { area, pile, depth } = this.cursor;
    const place =
      Math.max(
        0,
        scene.places.findIndex((other) => other.kind === area),
      ) + pile;
    return { scene, cursor: scene.piles[place].cards[area === "foundation" ? 0 : depth] ?? null, place };
  }
}
