// What the browser keeps between visits. Each game and draft has a key of its own, and only the player removes one.

import type { Draft, Game, Move } from "./solver.ts";

const KEY = "winnable";
const VERSION = 2;

/** `changed` is when it was last stored. It also tells whether another tab has stored it since it was read. */
type Entry = { id: number; changed?: number };
/** `watched`: how many moves of the win have been watched, while it is on show. */
export type Saved = Entry & { game: Game; watched?: number };
/** `after`: the half-played game of which this is the opening. */
export type Drafted = Entry & { draft: Draft; title?: string; after?: Game };
export type Listed = Saved | Drafted | (Entry & { isDamaged: true });

type Settings = {
  version: number;
  rules: string;
  hasUndo?: boolean;
  /** Text that has been pasted, and not yet opened. */
  pasted?: string;
  /** What a new tab opens on. */
  shown?: number | null;
};

type Version1 = {
  screen: string;
  rules: string;
  draft?: Draft;
  games: (Saved & { answer?: { verdict: string; line: Move[] } })[];
};

/** Holds what the browser would not store. */
const unsaved = new Map<string, string>();
let isUsable = true;

function read<T>(key: string): T | null {
  return JSON.parse(unsaved.get(key) ?? (isUsable ? localStorage.getItem(key) : null) ?? "null");
}

function write(key: string, value: object): void {
  const wasFull = unsaved.size > 0;
  unsaved.set(key, JSON.stringify(value));
  if (!isUsable) return;
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    const message = "the browser has no room to save your game; forget some others, or share it as a link";
    if (!wasFull) dispatchEvent(new ErrorEvent("error", { message }));
  }
}

export const keyOf = (id: number) => `${KEY}.${id}`;
export const newId = () => Date.now() + Math.random();

/** Version 1 had one key for all. It is replaced last, so a failure on the way loses nothing. */
function migrate({ screen, rules, draft, games }: Version1): void {
  const entries: (Saved | Drafted)[] = games.map(({ id, game, answer, watched }) => {
    const route = answer?.verdict === "winnable" ? { moves: [...game.moves, ...answer.line] } : null;
    return { id, game: { ...game, route }, watched };
  });
  if (draft) entries.unshift({ id: 0, draft });
  // It kept their order, but no dates.
  const dated = entries.map((entry, index) => ({ ...entry, changed: entries.length - index }));
  for (const entry of dated) localStorage.setItem(keyOf(entry.id), JSON.stringify(entry));
  const shown = screen === "edit" && draft ? 0 : screen === "play" ? games[0]?.id : null;
  localStorage.setItem(KEY, JSON.stringify({ version: VERSION, rules, shown }));
}

/** Says so if what is stored cannot be used. */
export function checkStore(): string | null {
  try {
    const stored = read<Settings & Version1>(KEY);
    if (stored && stored.version > VERSION) {
      isUsable = false;
      return "Your saved games are from a newer version of this page. They are left alone, and nothing is saved here.";
    }
    if (stored && typeof stored.rules !== "string") throw new TypeError();
    if (stored && stored.version !== VERSION) migrate(stored);
    return null;
  } catch (error) {
    if (error instanceof DOMException) {
      isUsable = false;
      return "This browser lets the page save nothing. To keep a game, share it as a link.";
    }
    localStorage.setItem(`${KEY}-damaged`, localStorage.getItem(KEY) ?? "");
    localStorage.removeItem(KEY);
    return "Some of what this browser had saved is damaged, and has been set aside.";
  }
}

export function settings(): Settings {
  return read<Settings>(KEY) ?? { version: VERSION, rules: "spider" };
}

export function changeSettings(change: Partial<Settings>): void {
  write(KEY, { ...settings(), ...change });
}

/** Each tab remembers its own screen. */
export function setShown(shown: number | null): void {
  changeSettings({ shown });
  if (isUsable) sessionStorage.setItem(KEY, JSON.stringify(shown));
}

export function shownId(): number | null {
  const own = isUsable ? sessionStorage.getItem(KEY) : null;
  return own === null ? (settings().shown ?? null) : JSON.parse(own);
}

export function entryOf(id: number): Listed | null {
  try {
    const entry = read<Listed>(keyOf(id));
    return entry && { ...entry, id };
  } catch {
    return { id, isDamaged: true };
  }
}

/** The one last changed first. */
export function entries(): Listed[] {
  const keys = new Set([...unsaved.keys(), ...(isUsable ? Object.keys(localStorage) : [])]);
  const ids = [...keys].filter((key) => key.startsWith(`${KEY}.`)).map((key) => Number(key.slice(KEY.length + 1)));
  return ids.flatMap((id) => entryOf(id) ?? []).sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0));
}

/** Stores an entry, and returns it as stored. If another tab has changed it meanwhile, both are kept. */
export function keep<T extends Entry>(entry: T): T {
  const before = entryOf(entry.id);
  const id = before && before.changed !== entry.changed ? newId() : entry.id;
  const kept = { ...entry, id, changed: Math.max(Date.now(), (entry.changed ?? 0) + 1) };
  write(keyOf(id), kept);
  if (id !== entry.id) setShown(id);
  return kept;
}

export function forget(id: number): void {
  unsaved.delete(keyOf(id));
  if (isUsable) localStorage.removeItem(keyOf(id));
}
