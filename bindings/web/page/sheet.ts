// A draft with a cursor: the edits that tapping makes, and the picture of the table that they are made on.

import { partsOf } from "../../../crates/page/assets/dom.js";
import type { Layout, Place } from "../../../crates/page/assets/table.js";
import type { Draft } from "./solver.ts";

/** A stock that is drawn card by card is laid out this wide. */
const STOCK_WIDTH = 8;

/** In the stock, `pile` and `depth` are the column and the row in which the card is shown. */
type Cursor = { area: "column" | "foundation" | "stock"; pile: number; depth: number };

export class Sheet {
  cursor: Cursor = { area: "column", pile: 0, depth: 0 };
  readonly hasSuits: boolean;
  private readonly draft: Draft;

  constructor(draft: Draft) {
    this.draft = draft;
    this.hasSuits = draft.deck.some((card) => partsOf(card).suit !== "");
    this.turnTo(draft.stock.length > 0 && draft.columns.every((column) => column.cards.length === 0));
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
    return cards[index] ?? null;
  }

  set(card: string | null): void {
    const [cards, index] = this.slot;
    const mustShow = this.cursor.area === "foundation" && !this.hasSuits;
    if (card === null ? index < cards.length && !mustShow : index < cards.length || !this.showsStock)
      cards[index] = card;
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
    if (stock) this.goToStock(Math.max(0, this.draft.stock.indexOf(null)));
    else
      this.cursor = this.faceUpGaps()[0] ?? {
        area: "column",
        pile: 0,
        depth: Math.max(0, this.draft.columns[0].cards.length - 1),
      };
  }

  private goToStock(index: number): void {
    const at = Math.max(0, Math.min(index, this.draft.stock.length - 1));
    this.cursor = { area: "stock", pile: at % this.stockWidth, depth: Math.floor(at / this.stockWidth) };
  }

  goToGap(pile: number): void {
    const top = Math.max(0, this.draft.columns[pile].cards.length - 1);
    this.cursor = this.faceUpGaps().find((gap) => gap.pile === pile) ?? { area: "column", pile, depth: top };
  }

  /** `place` is an index into the scene's places. */
  goTo(place: number, depth: number): void {
    const { places, piles } = this.scene().scene;
    const { kind } = places[place];
    const within = Math.max(0, Math.min(depth, piles[place].cards.length - 1));
    if (this.showsStock) return this.goToStock(within * this.stockWidth + place);
    if (kind === "stock") return this.turnTo(true);
    this.cursor = { area: kind, pile: place - places.findIndex((other) => other.kind === kind), depth: within };
  }

  /** After a face-down card comes the next one, for whoever knows them all; otherwise the next face-up gap. */
  advance(): void {
    const { area, pile, depth } = this.cursor;
    if (area === "stock") return this.goToStock(this.slot[1] + 1);
    if (area === "foundation") return;
    const { columns } = this.draft;
    const gaps = this.faceUpGaps();
    const next = gaps.find((gap) => gap.pile > pile || (gap.pile === pile && gap.depth > depth)) ?? gaps[0];
    const knowsAll = columns[pile].down > 0 && columns[pile].cards[0] !== null;
    const following = columns.findIndex((column, index) => index > pile && column.cards.includes(null));
    if (depth < columns[pile].down && depth + 1 < columns[pile].cards.length) this.cursor.depth++;
    else if (knowsAll && next?.pile !== pile && following >= 0) {
      this.cursor = { area, pile: following, depth: columns[following].cards.indexOf(null) };
    } else if (next) this.cursor = next;
  }

  /** The last card of a column is always face up. */
  canFlip(): boolean {
    return this.cursor.area === "column" && this.hasSuits && this.cursor.depth < this.slot[0].length - 1;
  }

  /** Face-down cards lie beneath all face-up ones, so others turn with it. */
  flip(): void {
    const [column, { depth }] = [this.draft.columns[this.cursor.pile], this.cursor];
    if (this.canFlip()) column.down = depth < column.down ? depth : depth + 1;
  }

  canResize(): boolean {
    return this.cursor.area === "column" || (this.showsStock && !this.drawsSingly);
  }

  /** A card after this one; in the stock, a row. */
  add(): void {
    const [{ stock, longestStock, row, deck }, [cards, index]] = [this.draft, this.slot];
    if (!this.canResize() || cards.length >= deck.length) return;
    if (this.showsStock) {
      // Only the last row can be short.
      const more = Math.min((stock.length === 0 && longestStock % row) || row, longestStock - stock.length);
      stock.unshift(...Array<null>(more).fill(null));
      return this.goToStock(0);
    }
    const column = this.draft.columns[this.cursor.pile];
    this.cursor.depth = Math.min(index + 1, cards.length);
    cards.splice(this.cursor.depth, 0, null);
    if (index < column.down) column.down++;
  }

  /** This card; in the stock, its row. */
  remove(): void {
    const [cards, index] = this.slot;
    if (!this.canResize()) return;
    if (this.showsStock) {
      cards.splice(this.cursor.depth * this.draft.row, this.draft.row);
      return this.goToStock(index);
    }
    const column = this.draft.columns[this.cursor.pile];
    cards.splice(index, 1);
    column.down = Math.max(0, Math.min(column.down - (index < column.down ? 1 : 0), cards.length - 1));
    this.cursor.depth = Math.max(0, Math.min(index, cards.length - 1));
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
      columns.forEach(({ cards, down }, index) =>
        add("column", `${this.noun} ${index + 1}`, `c${index + 1}`, cards, down),
      );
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
