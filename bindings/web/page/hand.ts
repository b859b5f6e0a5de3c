// Turns taps, drags and keys on the table into moves. Which are legal, it is told.

import { partsOf } from "../../../crates/page/assets/dom.js";
import type { Table } from "../../../crates/page/assets/table.js";
import type { Move } from "./solver.ts";
import { ignoreSecondTap } from "./taps.ts";
import { walkPlaces } from "./widgets.ts";

/** In pixels: a pointer that has gone further is dragging. */
const SLACK = 8;

/** `isVague`: the player chose the place, and no card in it. */
type Held = { place: number; count: number; isVague: boolean };

export type Player = {
  legal(): Move[];
  /** The move may be illegal: the solver then says why. */
  attempt(move: Move): void;
  /** What is held has changed. */
  redraw(): void;
  /** Whether the player is choosing a card to name, and not moving any. If so, this is the one. */
  points(card: number | undefined): boolean;
};

export class Hand {
  held: Held | null = null;
  private readonly table: Table;
  private readonly player: Player;

  constructor(table: Table, player: Player) {
    this.table = table;
    this.player = player;
    this.followPointer();
    // A click with no pointer behind it comes from the keyboard or a screen reader.
    table.root.addEventListener("click", (event) => {
      const place = table.places.findIndex(({ area }) => area === event.target);
      if (event.detail === 0 && place >= 0) this.tap(place, Infinity);
    });
    table.root.addEventListener("keydown", (event) => this.onKey(event));
  }

  cards(): number[] {
    return this.held ? this.table.scene.piles[this.held.place].cards.slice(-this.held.count) : [];
  }

  /** The places that would take what is held. */
  targets(): number[] {
    const { held } = this;
    const moves = held ? this.movesFrom(held.place).filter((move) => (move.count ?? 1) === held.count) : [];
    return this.table.scene.places.flatMap(({ id }, place) => (moves.some((move) => move.to === id) ? [place] : []));
  }

  private movesFrom(place: number): Move[] {
    return this.player.legal().filter((move) => move.from === this.table.scene.places[place].id);
  }

  /** How many cards could leave a place together, the fewest first. */
  private counts(place: number): number[] {
    return [...new Set(this.movesFrom(place).map((move) => move.count ?? 1))].sort((a, b) => a - b);
  }

  private dealsRows(place: number): boolean {
    const { places, piles } = this.table.scene;
    return places[place].kind === "stock" && piles[place].down === Math.max(1, piles[place].cards.length);
  }

  /** Whether a player who pointed at one group could mean the other: it starts at the next card, or in the same run. */
  private couldMean(place: number, count: number, other: number): boolean {
    const { cards, piles } = this.table.scene;
    const heads = piles[place].cards.toReversed().slice(Math.min(count, other) - 1, Math.max(count, other));
    const parts = heads.map((card) => partsOf(cards[card] ?? ""));
    return (
      parts.length <= 2 ||
      parts.every(({ suit, number }, at) => suit === parts[0].suit && (!suit || number === parts[0].number + at))
    );
  }

  /** A finger easily misses a thin strip, so this prefers a group that can move to a near one that cannot. */
  private grasp(place: number, wanted: number): Held | null {
    if (this.player.points(undefined)) return null;
    const { places, piles } = this.table.scene;
    const faceUp = piles[place].cards.length - piles[place].down;
    if ((places[place].kind === "foundation" && this.counts(place).length === 0) || faceUp === 0) return null;
    const [most, isVague] = [Math.min(wanted, faceUp), wanted > faceUp];
    const meant = this.counts(place).filter((count) => isVague || this.couldMean(place, most, count));
    meant.sort((a, b) => Math.abs(a - most) - Math.abs(b - most));
    return { place, count: meant[0] ?? (isVague ? 1 : most), isVague };
  }

  private hold(held: Held | null): void {
    this.held = held;
    this.player.redraw();
  }

  /** The legal move from what is held to this place: of those very cards if they fit, or else of others meant. */
  private moveTo(held: Held, place: number): Move | undefined {
    const moves = this.movesFrom(held.place).filter((move) => move.to === this.table.scene.places[place].id);
    return (
      moves.find(({ count = 1 }) => count === held.count) ??
      moves.findLast(({ count = 1 }) => held.isVague || this.couldMean(held.place, held.count, count))
    );
  }

  private drop(held: Held, place: number): void {
    const { places } = this.table.scene;
    this.held = null;
    this.player.attempt(
      this.moveTo(held, place) ?? { from: places[held.place].id, to: places[place].id, count: held.count },
    );
  }

  private tap(place: number, wanted: number): void {
    if (this.player.points(this.table.scene.piles[place].cards.at(wanted === Infinity ? -1 : -wanted))) return;
    const [held, grasped] = [this.held, this.grasp(place, wanted)];
    if (this.dealsRows(place)) {
      this.held = null;
      ignoreSecondTap();
      this.player.attempt({ from: "stock", to: "tableau" });
    } else if (!held || (held.place === place && wanted !== Infinity && grasped?.count !== held.count)) {
      this.hold(grasped);
    } else if (held.place === place) {
      const targets = this.targets();
      if (new Set(targets.map((target) => this.table.scene.places[target].id)).size === 1) this.drop(held, targets[0]);
      else this.hold(null);
    } else if (!this.moveTo(held, place) && this.counts(place).length > 0) {
      this.hold(grasped);
    } else {
      this.drop(held, place);
    }
  }

  private followPointer(): void {
    const { table } = this;
    let grip: { place: number; count: number; x: number; y: number; isDragging: boolean } | null = null;
    table.root.addEventListener("pointerdown", (event) => {
      const hit = event.button === 0 && event.isPrimary ? table.at({ x: event.clientX, y: event.clientY }) : null;
      if (!hit) return;
      const count = table.scene.piles[hit.place].cards.length - hit.depth;
      grip = { place: hit.place, count, x: event.clientX, y: event.clientY, isDragging: false };
      table.root.setPointerCapture(event.pointerId);
    });
    table.root.addEventListener("pointermove", (event) => {
      if (!grip) return;
      const by = { x: event.clientX - grip.x, y: event.clientY - grip.y };
      if (!grip.isDragging && Math.hypot(by.x, by.y) > SLACK) {
        grip.isDragging = true;
        this.hold(this.grasp(grip.place, grip.count));
      }
      if (grip.isDragging) table.drag(this.cards(), by);
    });
    const release = (event: PointerEvent) => {
      const [ended, hit] = [grip, event.type === "pointerup" ? table.at({ x: event.clientX, y: event.clientY }) : null];
      grip = null;
      if (!ended) return;
      if (hit && !ended.isDragging) this.tap(ended.place, ended.count);
      else if (hit && this.held && hit.place !== ended.place) this.drop(this.held, hit.place);
      else this.hold(null);
    };
    table.root.addEventListener("pointerup", release);
    table.root.addEventListener("pointercancel", release);
  }

  private onKey(event: KeyboardEvent): void {
    const stride = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    walkPlaces(this.table.root, event);
    if (event.key === "Escape") this.hold(null);
    if (!stride || !this.held) return;
    event.preventDefault();
    const counts = this.counts(this.held.place);
    this.hold({ ...this.held, count: counts[counts.indexOf(this.held.count) + stride] ?? this.held.count });
  }
}
