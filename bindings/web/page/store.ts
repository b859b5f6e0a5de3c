// What the browser keeps between visits. It is read afresh for each change, so two tabs lose nothing of each other's.

import type { Answer, Draft, Game } from "./solver.ts";

const KEY = "winnable";
const VERSION = 1;
const MOST_GAMES = 30;

export type Saved = {
  id: number;
  game: Game;
  /** About the position that the game has reached. */
  answer?: Answer & { seconds: number };
  /** How many moves of the win have been watched, while it is on show. */
  watched?: number;
};

type Store = {
  version: number;
  screen: "start" | "edit" | "play";
  rules: string;
  draft?: Draft;
  /** The one last played first. */
  games: Saved[];
};

/** Stands in where the browser will not store anything. */
let fallback: Store = { version: VERSION, screen: "start", rules: "spider", games: [] };
let isUsable = true;

/** Says so if what is stored cannot be used. It is then left as it is. */
export function checkStore(): string | null {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? JSON.stringify(fallback));
    if (stored?.version > VERSION) {
      isUsable = false;
      return "Your saved games are from a newer version of this page. They are left alone, and nothing is saved here.";
    }
    const isGame = (saved: Saved) => typeof saved.game.title === "string" && Array.isArray(saved.game.moves);
    const hasRules = [stored, stored.draft ?? stored].every((part) => typeof part.rules === "string");
    if (stored.version !== VERSION || !hasRules || !stored.games.every(isGame)) throw new TypeError();
    localStorage.setItem(KEY, JSON.stringify(stored));
    return null;
  } catch (error) {
    if (error instanceof DOMException) {
      isUsable = false;
      return "This browser lets the page save nothing. To keep a game, share it as a link.";
    }
    localStorage.setItem(`${KEY}-damaged`, localStorage.getItem(KEY) ?? "");
    localStorage.removeItem(KEY);
    return "What this browser had saved is damaged, so the page starts afresh.";
  }
}

export function stored(): Store {
  const text = isUsable ? localStorage.getItem(KEY) : null;
  return text === null ? fallback : JSON.parse(text);
}

export function store(change: Partial<Store>): void {
  fallback = { ...stored(), ...change };
  try {
    if (isUsable) localStorage.setItem(KEY, JSON.stringify(fallback));
  } catch {
    isUsable = false;
    dispatchEvent(
      new ErrorEvent("error", { message: "the browser has no room to save your game; share it as a link" }),
    );
  }
}

export function storeGame(saved: Saved): void {
  const others = stored().games.filter((other) => other.id !== saved.id);
  store({ screen: "play", games: [saved, ...others].slice(0, MOST_GAMES) });
}
