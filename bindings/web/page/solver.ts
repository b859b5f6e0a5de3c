// The way to the solver, and the types of what `../src` takes and gives.

import type { Story } from "../../../crates/page/assets/table.js";
import init, { call } from "../generated/solver.js";

/** The worker's script, which the build puts here. */
declare const WORKER: string;

export type Move = { from: string; to: string; count?: number };
export type Game = { title: string; deal: string; moves: Move[] };
export type Opening = { game: Game; notes: string[] };
export type GameKind = { name: string; title: string; about: string; rules: [key: string, usual: string][] };
export type View = { story: Story; rules: string; legal: Move[]; isWon: boolean; text: string };
export type Question = { question: string; place: string; pool: string[] };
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
  /** A win or, with unseen cards, the blind player's next move. */
  line: Move[];
  nodes: number;
  reason?: string | null;
  marked?: number[];
  /** The move that lost is one of these, where 0 is the deal itself. */
  blame?: { first: number; last: number } | null;
  /** With unseen cards, how the arrangements that were tried came out. */
  tally?: { winnable: number; unwinnable: number; unknown: number };
  /** With unseen cards, how likely the hints are to win. */
  chance?: number | null;
};

type Questions = {
  games: [object, GameKind[]];
  allows: [{ rules: string }, boolean];
  number: [{ rules: string; number: string }, Opening];
  read: [{ base64: string; rules: string }, Opening];
  blank: [{ rules: string }, Draft];
  edit: [{ game: Game }, Draft];
  check: [{ draft: Draft }, { left: string[]; game?: Game; fault?: Fault }];
  view: [{ game: Game; then: Move[] }, View];
  play: [{ game: Game; next: Move | null; names: string[] }, { game: Game } | Question];
  link: [{ game: Game }, string];
  follow: [{ link: string }, Game];
};

type Searches = {
  winnable: [{ rules: string; from: number; seconds: number }, Opening];
  judge: [{ game: Game; seconds: number }, Answer];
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
  module = await WebAssembly.compile(fromBase64(document.getElementById("solver")?.textContent ?? ""));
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
