// What a player can do with a game besides playing it.

import { button, make } from "../../../crates/page/assets/dom.js";
import { makeKey } from "../../../crates/page/assets/table.js";
import type { App } from "./app.ts";
import { aboutRules, titleOf } from "./rules.ts";
import { type View, ask } from "./solver.ts";
import { type Saved, settings } from "./store.ts";
import { download, openDialog } from "./widgets.ts";

const CONTROLS = [
  "Drag cards, or tap them and then where they go. Tap them twice if only one place takes them. Tap the stock to deal.",
  "With a keyboard: Tab or the left and right arrows choose a place, Enter picks up and puts down, the up and down " +
    "arrows change how many cards are held, and Escape lets go. U undoes, H gives a hint, and W asks if you can win.",
];

/** `game` has what only the screen of the game can do. */
export function openMenu(app: App, saved: Saved, view: View, game: { correct(): void; askUndo(): void }): void {
  const item = (label: string, act: () => void) => {
    return button(label, () => {
      dialog.close();
      act();
    });
  };
  const key = makeKey([
    ["moving", "moves next"],
    ["target", "goes there"],
    ["marked", "part of the reason"],
    ["down", "face down"],
    ["known", "face down, and known"],
  ]);
  const items = [
    item("How to play", () => openDialog(titleOf(view.rules), ...aboutRules(view.rules), ...CONTROLS, key)),
    item("Share as a link", () => openShare(saved)),
    item("Correct the cards", game.correct),
    item(`Undo in my app: ${{ true: "yes", false: "no" }[String(settings().hasUndo)] ?? "not set"}`, game.askUndo),
    item("Start this deal again", () => app.begin({ game: { ...saved.game, moves: [], route: null }, notes: [] })),
    item("Save the position as text", () => download("position.txt", view.text)),
  ];
  const dialog = openDialog("This game", make("div.menu", {}, ...items));
}

function openShare(saved: Saved): void {
  const link = `${location.href.split("#")[0]}#${ask("link", saved)}`;
  const field = make("input", { readonly: "", value: link, "aria-label": "Link" }) as HTMLInputElement;
  const done = make("p.aside", { role: "status" });
  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      done.textContent = "Copied.";
    } catch {
      done.textContent = "The link is selected: copy it as you would any text.";
    }
  };
  const about = "The link itself holds the cards and your moves. Nothing is sent anywhere.";
  openDialog(
    "Share as a link",
    about,
    field,
    button("Copy", () => void copy(), "button.main"),
    done,
  );
}
