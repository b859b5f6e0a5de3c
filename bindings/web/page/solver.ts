// The way to the solver, and the types of what `../src` takes and gives.

import type { Story } from "../../../crates/page/assets/table.js";
import init, { call } from "../generated/solver.js";

/** The worker's script, which the build puts here. */
declare const WORKER: string;

export type Move = { from: string; to: string; count?: number };
/** The library's session, with a title. `route` is its advice: a whole game from the start, which it checks. */
export type Game = { title: string; deal: string; moves: Move[]; canUndo?: boolean; route?: { moves: Move[] } | null };
/** Cards are counted as in the story. */
export type Act = { play: Move } | { undo: number } | { name: string } | { rename: [card: number, name: string] };
export type Opening = { game: Game; notes: string[] };
export type GameKind = { name: string; title: string; about: string; rules: [key: string, usual: string][] };
export type View = {
  story: Story;
  rules: string;
  legal: Move[];
  isWon: boolean;
  text: string;
  /** The card in view that has no name yet, and the names that it could have. */
  question: { words: string; card: number; pool: string[] } | null;
  /** What is left of the last advice. */
  directions: { undo: number; moves: Move[]; wins: boolean; chance: number | null } | null;
  unseen: number;
  /** The card that was named last. */
  named: number | null;
  lacksEarlierMoves: boolean;
};
/** After a renaming: whether another card took the old name in exchange, and how many moves could not stay. */
export type Acted = { game: Game; isExchanged?: boolean; dropped?: number };
export type Fault = { message: string; column: number | null; card: string | null };

export type Draft = {
  rules: string;
  deck: string[];
  stock: (string | null)[];
  row: number;
  longestStock: number;
  foundations: (string | null)[];
  columns: { cards: (string | null)[]; down: number }[];
};

export type Answer = {
  verdict: "winnable" | "unwinnable" | "unknown";
  nodes?: number;
  reason?: string | null;
  marked?: number[];
  /** The move that lost is one of these, where 0 is the deal itself. */
  blame?: { first: number; last: number } | null;
  /** With unseen cards, how the arrangements that were tried came out. */
  tally?: { winnable: number; unwinnable: number; unknown: number };
  /** With unseen cards, how likely the hints are to win. */
  chance?: number | null;
  /** The hints win however the unseen cards lie, even without undo. */
  isSure?: boolean;
};

type Questions = {
  games: [object, GameKind[]];
  allows: [{ rules: string }, boolean];
  number: [{ rules: string; number: string }, Opening];
  read: [{ base64: string; rules: string }, Opening];
  blank: [{ rules: string }, Draft];
  blankBefore: [{ game: Game }, Draft];
  edit: [{ game: Game }, Draft];
  check: [{ draft: Draft }, { left: string[]; surplus: number; game?: Game; fault?: Fault }];
  view: [{ game: Game; then: Move[] }, View];
  act: [{ game: Game; act: Act }, Acted];
  restart: [{ game: Game; opening: Game }, Game];
  link: [{ game: Game }, string];
  follow: [{ link: string }, Game];
};

type Searches = {
  winnable: [{ rules: string; from: number; seconds: number }, Opening];
  /** A win comes as the advice of the game. */
  judge: [{ game: Game; seconds: number }, { game: Game; answer: Answer }];
  /** There is an answer only if there is no advice. */
  advise: [{ game: Game; seconds: number }, { game: Game; answer: Answer | null }];
  prove: [{ game: Game; seconds: number }, string];
};

/** The solver's reason for refusing a request. */
export class Mistake extends Error {
  line: number | null = null;
  word: string | null = null;
}

let module: WebAssembly.Module;

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export async function loadSolver(): Promise<void> {
  const packed = new Blob([fromBase64(document.getElementById("solver")?.textContent ?? "")]);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  module = await WebAssembly.compile(await unpacked.arrayBuffer());
  idle = startWorker();
  await init({ module_or_path: module });
}

function unwrap<T>(reply: string): T {
  const { ok, mistake } = JSON.parse(reply);
  if (mistake) throw Object.assign(new Mistake(), mistake);
  return ok;
}

/** For what takes no search. */
export function ask<K extends keyof Questions>(what: K, request: Questions[K][0]): Questions[K][1] {
  return unwrap(call(JSON.stringify({ do: what, ...request })));
}

/** What a worker sends back, with the memory that it now holds. */
type Reply = { reply: string; bytes: number };

const MOST_IDLE_BYTES = 32 << 20;
/** The worker that waits for the next search. */
let idle: Worker | undefined;
let workerAddress: string | undefined;

function startWorker(): Worker {
  workerAddress ??= URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
  const worker = new Worker(workerAddress);
  worker.postMessage(module);
  return worker;
}

/** Searches off the page's thread. The result is `null` once `signal` has stopped it. */
export async function search<K extends keyof Searches>(
  what: K,
  request: Searches[K][0],
  signal: AbortSignal,
): Promise<Searches[K][1] | null> {
  const worker = idle ?? startWorker();
  idle = undefined;
  let answer: Reply | null = null;
  try {
    answer = await new Promise<Reply | null>((resolve, reject) => {
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Mistake("the search failed, perhaps for lack of memory; your game is safe"));
      };
      signal.addEventListener("abort", () => resolve(null));
      worker.postMessage(JSON.stringify({ do: what, ...request }));
    });
    return answer && unwrap<Searches[K][1]>(answer.reply);
  } finally {
    // Only ending a worker stops its search, or gives its memory back.
    if (answer && answer.bytes <= MOST_IDLE_BYTES && !idle) idle = worker;
    else worker.terminate();
    idle ??= startWorker();
  }
}
