// Tapping a deal in: choose a place on the table, and then the card that lies there.

import { button, capitalised, dim, inWords, make, makeScreen, partsOf } from "../../../crates/page/assets/dom.js";
import { Table } from "../../../crates/page/assets/table.js";
import { type App, enter } from "./app.ts";
import { titleOf } from "./rules.ts";
import { Sheet } from "./sheet.ts";
import { type Fault, ask } from "./solver.ts";
import { type Drafted, forget, keep } from "./store.ts";
import { Palette, count, openDialog, sentence, walkPlaces } from "./widgets.ts";

const HELP = [
  "Tap a place on the table, and then the card that lies there. Cards that are used up are grey.",
  "Leave a card face down if you have not seen it. You can name it when it turns up. If you do know every card, " +
    "fill in the face-down ones and the stock too: the answer is then certain.",
  "For a half-played game, press Add: cards then go on into one column until you press Next. Hidden −1 takes a " +
    "face-down card off that column. Rows that were dealt are worked out for you. Tap a foundation to say what lies on it.",
  "Remove takes the name off a card, and then the card itself. Undo takes back any change.",
  "With a keyboard, type a rank and a suit's letter, such as 7 H. The arrows move around the table.",
];

export function showEditor(app: App, drafted: Drafted): void {
  const { draft } = drafted;
  const [screen, sheet] = [makeScreen(), new Sheet(draft)];
  const signal = enter(screen.root, drafted.id, () => app.start());
  screen.root.classList.add("editing", "sheet");
  const table = Object.assign(new Table(screen.felt, true), { hasWideBacks: true });
  const status = make("p.status", { role: "status" });
  const palette = new Palette(draft.deck, pick);
  const earlier: (() => void)[] = [];
  const tool = (label: string, act: () => void) => button(label, () => change(act));
  const undo = button("Undo", () => {
    earlier.pop()?.();
    draw();
  });
  const tools = {
    turnUp: tool("Hidden −1", () => sheet.turnUp()),
    add: tool("Add", () => sheet.add()),
    remove: tool("Remove", () => sheet.remove()),
    next: tool("Next", () => sheet.next()),
    side: button("", () => {
      sheet.turnTo(!sheet.showsStock);
      draw();
    }),
    done: button("Done", finish, "button.main"),
  };
  /** The draft as it was last stored. One that nobody has touched is not worth keeping. */
  let stored = JSON.stringify(draft);
  let left: string[] = [];

  function offered(): string[] {
    const here = sheet.get();
    if (sheet.cursor.area !== "foundation") return here ? [...left, here] : left;
    const king = Math.max(...draft.deck.map((card) => partsOf(card).number));
    const takesAny = !sheet.hasSuits || draft.rules.includes("discard=cards");
    return draft.deck.filter((card) => takesAny || partsOf(card).number === king);
  }

  function change(act: () => void): void {
    earlier.push(sheet.snapshot());
    act();
    draw();
  }

  function pick(card: string): void {
    if (sheet.isResting) {
      draw({ message: "tap the place on the table first, or Add", column: null, card: null });
    } else if (offered().includes(card)) {
      change(() => sheet.put(card));
    } else if (sheet.cursor.area === "foundation") {
      draw({ message: "only a whole suit lies on a foundation: tap its king", column: null, card: null });
    } else {
      draw({ message: `${card} is used up; to move it, remove it where it lies`, column: null, card });
    }
  }

  function finish(): void {
    const before = sheet.snapshot();
    const hasDealt = sheet.gaps() === 0 && sheet.dealRows(ask("check", { draft }).surplus);
    const { game, fault } = ask("check", { draft });
    if (game) {
      const { after, title = "" } = drafted;
      const notes = hasDealt ? [`by the count, ${count(draft.stock.length, "card")} remain in the stock`] : [];
      app.begin({ game: { ...(after ? ask("restart", { game: after, opening: game }) : game), title }, notes });
      return forget(drafted.id);
    }
    before();
    if (fault && fault.column !== null) sheet.goToGap(fault.column);
    draw(fault);
  }

  function draw(fault?: Fault): void {
    sheet.balanceStock(ask("check", { draft }).left.length);
    left = ask("check", { draft }).left;
    if (stored !== JSON.stringify(draft)) [drafted, stored] = [keep(drafted), JSON.stringify(draft)];
    const { scene, cursor, place } = sheet.scene();
    const marked = scene.cards.flatMap((card, index) => (card !== null && card === fault?.card ? [index] : []));
    table.show({
      ...scene,
      peek: true,
      marked,
      moving: cursor === null || sheet.isResting ? [] : [cursor],
      targets: cursor === null ? [place] : [],
    });
    palette.offer(offered());
    const [here, gaps] = [sheet.get(), sheet.gaps()];
    const ending = sheet.showsStock
      ? "Leave blank what you have not seen."
      : "Press Done when it looks like your game.";
    const toGo = sheet.isHalfPlayed ? "Next ends this column." : `${count(gaps, "face-up card")} to go.`;
    const opening = drafted.after && earlier.length === 0 ? "Undo every move in your app. " : "";
    const asking = `${opening}${capitalised(sheet.where())}: ${here ? inWords(here) : "tap its card below"}.`;
    const words = sheet.isResting ? ending : `${asking} ${gaps > 0 && !sheet.showsStock ? toGo : ending}`;
    status.textContent = fault ? sentence(fault.message) : words;
    status.classList.toggle("mistake", fault !== undefined);
    tools.side.textContent = sheet.showsStock ? "Table" : "Stock";
    tools.side.hidden = draft.longestStock === 0;
    tools.turnUp.hidden = sheet.showsStock || !sheet.hasSuits;
    tools.next.hidden = sheet.cursor.area !== "column";
    dim(undo, earlier.length === 0);
    dim(tools.turnUp, !sheet.canTurnUp());
    dim(tools.add, !sheet.canResize());
    dim(tools.remove, sheet.isResting || (here === null && !sheet.canResize()));
  }

  const indexOf = (element: EventTarget | null) => table.places.findIndex(({ area }) => area === element);
  screen.felt.addEventListener("click", (event) => {
    const hit = event.detail > 0 ? table.at({ x: event.clientX, y: event.clientY }) : null;
    const place = hit?.place ?? indexOf((event.target as HTMLElement).closest(".place"));
    if (place < 0) return;
    // A tap below the last card is on the column, and not on that card.
    const last = table.cards[table.scene.piles[place].cards.at(-1) ?? -1]?.getBoundingClientRect();
    sheet.goTo(place, hit && last && event.clientY <= last.bottom ? hit.depth : Infinity);
    draw();
  });
  screen.felt.addEventListener("keydown", (event) => {
    const [next, stride] = [walkPlaces(screen.felt, event), { ArrowUp: -1, ArrowDown: 1 }[event.key]];
    if (next && next.dataset.place !== "stock") sheet.goTo(indexOf(next), sheet.cursor.depth);
    if (stride) {
      event.preventDefault();
      sheet.goTo(sheet.scene().place, sheet.cursor.depth + stride);
    }
    if (next || stride) draw();
  });
  const onKey = (event: KeyboardEvent) => {
    if (document.querySelector("dialog")) return;
    if (event.key === "Backspace" || event.key === "Delete") tools.remove.click();
    else palette.type(event);
  };
  document.addEventListener("keydown", onKey, { signal });

  const help = button("Help", () => openDialog("Tapping in", ...HELP));
  screen.head.append(
    button("Games", () => app.start()),
    make("div.heading", {}, make("h1", {}, titleOf(draft.rules))),
    help,
    undo,
  );
  screen.foot.append(status, palette.root, make("div.buttons.transport", {}, ...Object.values(tools)));
  draw();
}
