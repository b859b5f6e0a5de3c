// The panels in which a card gets its name: when it first shows, and when the name was wrong.

import { button, inWords, make } from "../../../crates/page/assets/dom.js";
import type { Lights } from "../../../crates/page/assets/table.js";
import { type Act, type Acted, type Game, type View, ask } from "./solver.ts";
import { Palette, count } from "./widgets.ts";

/** What the screen of a game lends to these panels. */
export type Desk = {
  game(): Game;
  view(): View;
  /** Shows a palette, with words above and buttons below. `point` gets each card that is tapped on the table. */
  offer(words: (Node | string)[], palette: Palette, buttons: HTMLElement[], lit: Lights, point: (card: number) => void): void;
  /** Returns nothing if it was refused, and has then said why. */
  act(act: Act): Acted | undefined;
  /** Goes on with the game, after these words. */
  carryOn(words: string): void;
  changeLayout(): void;
};

function paletteFor(desk: Desk, pick: (card: string) => void): Palette {
  return new Palette(ask("edit", { game: desk.game() }).deck, pick);
}

/** `before` tells what led to the question. */
export function askForCard(desk: Desk, before: string, marked: number[] = []): void {
  const { question, story, named } = desk.view();
  if (!question) return;
  const palette = paletteFor(desk, (name) => {
    if (question.pool.includes(name)) return desk.act({ name }) && desk.carryOn(`You named ${inWords(name)}.`);
    const copies = story.cards.flatMap((card, index) => (card === name ? [index] : []));
    askForCard(desk, `${inWords(name)} is used up: tap the card that has that name wrongly.`, copies);
  });
  palette.offer(question.pool);
  const buttons = [button("Correct a card", () => correctCard(desk, marked.length === 1 ? marked[0] : named))];
  if (story.steps.length > 0) buttons.unshift(button("Undo", () => desk.act({ undo: 1 }) && desk.carryOn("Took back 1 move.")));
  const point = (card: number) => marked.includes(card) && correctCard(desk, card);
  desk.offer([`${before} `, make("b", {}, question.words)], palette, buttons, { moving: [question.card], marked }, point);
}

export function correctCard(desk: Desk, card: number | null): void {
  const { cards } = desk.view().story;
  const old = card === null ? null : cards[card];
  const palette = paletteFor(desk, (name) => {
    const renamed = card === null || old === null ? undefined : desk.act({ rename: [card, name] });
    if (!renamed) return;
    const other = renamed.isExchanged ? ` No ${name} was to spare, so another ${name} is now ${old}.` : "";
    const dropped = renamed.dropped ? ` The last ${count(renamed.dropped, "move")} could not stay.` : " The moves stay.";
    desk.carryOn(inWords(`${old} is now ${name}.${other}${dropped}`));
  });
  if (old === null) palette.offer([]);
  const words = old === null ? "Tap the card that has the wrong name." : `What should ${inWords(old)} be?`;
  const buttons = [button("Cancel", () => desk.carryOn("")), button("Change the layout", desk.changeLayout)];
  const parts = [make("b", {}, words), old === null ? "" : " Or tap another card on the table."];
  desk.offer(parts, palette, buttons, { moving: card === null ? [] : [card] }, (other) => correctCard(desk, other));
}
