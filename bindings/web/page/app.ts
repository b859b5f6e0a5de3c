// Going from screen to screen. Each screen gets a signal, which ends its listeners and its search when it is left.

import type { Draft, Opening } from "./solver.ts";
import type { Saved } from "./store.ts";

export type App = {
  start(notice?: string): void;
  edit(draft: Draft): void;
  begin(opening: Opening): void;
  play(saved: Saved, notes?: string[]): void;
  watch(saved: Saved): void;
};

let current = new AbortController();

/** Shows this screen in place of the last. */
export function enter(root: HTMLElement): AbortSignal {
  current.abort();
  current = new AbortController();
  const isFirst = document.querySelector(".loading") !== null;
  document.getElementById("app")?.replaceChildren(root);
  root.tabIndex = -1;
  if (!isFirst) root.focus();
  return current.signal;
}
