// Going from screen to screen. Each screen gets a signal, which ends its listeners and its search when it is left.

import type { Opening } from "./solver.ts";
import { type Drafted, type Saved, setShown } from "./store.ts";

export type App = {
  start(notice?: string): void;
  edit(drafted: Drafted): void;
  begin(opening: Opening): void;
  play(saved: Saved, notes?: string[]): void;
  watch(saved: Saved): void;
};

let current = new AbortController();
let back: (() => void) | undefined;

/** Shows this screen in place of the last. `id` is of the game or draft on it, and `leave` is what Back does. */
export function enter(root: HTMLElement, id: number | null, leave?: () => void): AbortSignal {
  current.abort();
  current = new AbortController();
  const isFirst = document.querySelector(".loading") !== null;
  document.getElementById("app")?.replaceChildren(root);
  root.tabIndex = -1;
  if (!isFirst) root.focus();
  setShown(id);
  back = leave;
  if (leave) goDeeper();
  return current.signal;
}

/** Gives the browser's Back something to undo on this page. One entry of its history serves for any depth. */
export function goDeeper(): void {
  if (history.state !== "deep") history.pushState("deep", "");
}

/** Closes a dialog, or else leaves the screen. On the first screen it leaves the page. */
export function goBack(): void {
  const dialog = [...document.querySelectorAll("dialog")].findLast((it) => it.open);
  if (dialog) dialog.close();
  else if (back) back();
  else if (history.state !== "deep") history.back();
  if (back) goDeeper();
}
