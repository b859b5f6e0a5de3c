// Tapping a deal in: choose a place on the table, and then the card that lies there.

import { button, capitalised, dim, inWords, make, makeScreen, partsOf } from "../../../crates/page/assets/dom.js";
import { Table } from "../../../crates/page/assets/table.js";
import { type App, enter } from "./app.ts";
import { titleOf } from "./rules.ts";
import { Sheet } from "./sheet.ts";
import { type Draft, type Fault, ask } from "./solver.ts";
import { store } from "./store.ts";
import { Palette, count, openDialog, sentence, walkPlaces } from "./widgets.ts";

const HELP = [
  "Tap a place on the table, and then the card that lies there. Cards that are used up are grey.",
  "Leave a card face down if you have not seen it. You can name it when it turns up. If you do know every card, " +
    "fill in the face-down ones and the stock too: the answer is then certain.",
  "For a half-played game, use Add, Remove and Flip until each column looks like yours. Tap a foundation to say what " +
    "lies on it, and the stock to remove the rows that were dealt.",
  "With a keyboard, type a rank and a suit's letter, such as 7 H. The arrows move around the table.",
];

export function showEditor(app: App, draft: Draft): void {
  const [screen, sheet] = [makeScreen(), new Sheet(draft)];
  const signal = enter(screen.root);
  screen.root.classList.add("editing");
  const table = new Table(screen.felt, true);
  const status = make("p.status", { role: "status" });
  const palette = new Palette(draft.deck, pick);
  const change = (act: () => void) => () => {
    act();
    draw();
  };
  const tools = {
    clear: button(
      "Clear",
      change(() => sheet.set(null)),
    ),
    flip: button(
      "Flip",
      change(() => sheet.flip()),
    ),
    add: button(
      "Add",
      change(() => sheet.add()),
    ),
    remove: button(
      "Remove",
      change(() => sheet.remove()),
    ),
    side: button(
      "",
      change(() => sheet.turnTo(!sheet.showsStock)),
    ),
    done: button("Done", finish, "button.main"),
  };
  let left: string[] = [];

  function offered(): string[] {
    const here = sheet.get();
    if (sheet.cursor.area !== "foundation") return here ? [...left, here] : left;
    const king = Math.max(...draft.deck.map((card) => partsOf(card).number));
    const takesAny = !sheet.hasSuits || draft.rules.includes("discard=cards");
    return draft.deck.filter((card) => takesAny || partsOf(card).number === king);
  }

  function pick(card: string): void {
    if (offered().includes(card)) {
      sheet.set(card);
      sheet.advance();
      draw();
    } else if (sheet.cursor.area === "foundation") {
      draw({ message: "only a whole suit lies on a foundation: tap its king", column: null, card: null });
    } else {
      draw({ message: `${card} is used up; to move it, clear it where it lies`, column: null, card });
    }
  }

  function finish(): void {
    const { game, fault } = ask("check", { draft });
    if (game) {
      store({ draft: undefined });
      return app.begin({ game, notes: [] });
    }
    if (fault && fault.column !== null) sheet.goToGap(fault.column);
    draw(fault);
  }

  function draw(fault?: Fault): void {
    sheet.balanceStock(ask("check", { draft }).left.length);
    left = ask("check", { draft }).left;
    store({ screen: "edit", draft });
    const { scene, cursor, place } = sheet.scene();
    const marked = scene.cards.flatMap((card, index) => (card !== null && card === fault?.card ? [index] : []));
    table.show({
      ...scene,
      peek: true,
      marked,
      moving: cursor === null ? [] : [cursor],
      targets: cursor === null ? [place] : [],
    });
    palette.offer(offered());
    const [here, gaps] = [sheet.get(), sheet.gaps()];
    const ending = sheet.showsStock
      ? "Leave blank what you have not seen."
      : "Press Done when it looks like your game.";
    const progress = gaps > 0 && !sheet.showsStock ? `${count(gaps, "face-up card")} to go.` : ending;
    const words = `${capitalised(sheet.where())}: ${here ? inWords(here) : "tap its card below"}. ${progress}`;
    status.textContent = fault ? sentence(fault.message) : words;
    status.classList.toggle("mistake", fault !== undefined);
    tools.side.textContent = sheet.showsStock ? "Table" : "Stock";
    tools.side.hidden = draft.longestStock === 0;
    dim(tools.clear, here === null);
    dim(tools.flip, !sheet.canFlip());
    for (const tool of [tools.add, tools.remove]) dim(tool, !sheet.canResize());
  }

  const indexOf = (element: EventTarget | null) => table.places.findIndex(({ area }) => area === element);
  screen.felt.addEventListener("click", (event) => {
    const hit = event.detail > 0 ? table.at({ x: event.clientX, y: event.clientY }) : null;
    const place = hit?.place ?? indexOf((event.target as HTMLElement).closest(".place"));
    if (place < 0) return;
    sheet.goTo(place, hit?.depth ?? Infinity);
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
    if (event.key === "Backspace" || event.key === "Delete") tools.clear.click();
    else palette.type(event);
  };
  document.addEventListener("keydown", onKey, { signal });

  const help = button("Help", () => openDialog("Tapping in", ...HELP));
  screen.head.append(
    button("Games", () => app.start()),
    make("div.heading", {}, make("h1", {}, titleOf(draft.rules))),
    help,
  );
  screen.foot.append(status, palette.root, make("div.buttons.transport", {}, ...Object.values(tools)));
  draw();
}
