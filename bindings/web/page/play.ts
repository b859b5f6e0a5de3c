// A game in progress: moves, the session's advice, and whether it can still be won.

import { button, dim, inWords, make, makeScreen } from "../../../crates/page/assets/dom.js";
import { type Lights, Table, framesOf, makeMarkedStock } from "../../../crates/page/assets/table.js";
import { type App, enter } from "./app.ts";
import { Hand } from "./hand.ts";
import { openMenu } from "./menu.ts";
import { type Desk, askForCard, correctCard } from "./naming.ts";
import { titleOf } from "./rules.ts";
import { type Act, type Acted, type Answer, type Game, type Move, ask, fromBase64, search } from "./solver.ts";
import { type Saved, changeSettings, keep, newId, settings } from "./store.ts";
import { ignoreSecondTap } from "./taps.ts";
import { needsRestart, tellAnswer } from "./verdict.ts";
import { count, download, makeProgress, openDialog, sentence } from "./widgets.ts";

/** With unseen cards a search for a verdict is never finished, so it gets less. */
const SECONDS = { known: 10, unseen: 3, hint: 4, proof: 60, longest: 3600 };
const LONGER = 4;

export function showPlay(app: App, saved: Saved, notes: string[] = []): void {
  let view = ask("view", { game: saved.game, then: [] });
  let lights: Lights = {};
  /** The search under way, or the palette on show. Anything else that the player does ends it. */
  let running = new AbortController();
  /** While a palette is on show, what a tap on a card of the table does. */
  let point: ((card: number) => void) | null = null;
  /** The player is following the hints, so each step brings the next. */
  let isLed = false;
  const screen = makeScreen();
  const signal = enter(screen.root, saved.id, () => app.start());
  const table = new Table(screen.felt, true);
  const hand = new Hand(table, {
    legal: () => view.legal,
    attempt: (move) => step({ play: move }, isLed && isAdvised(move)),
    redraw: onHold,
    points(card) {
      const isNaming = point !== null;
      if (card !== undefined) point?.(card);
      return isNaming;
    },
  });
  const [message, actions] = [make("div.message", { role: "status" }), make("div.buttons.actions")];
  const undo = button("Undo", () => saved.game.moves.length > 0 && step({ undo: 1 }, false));
  const hint = button("Hint", () => void lead());
  const judge = button("Can I win?", () => void consult(), "button.main");
  const bar = make("div.buttons", {}, undo, hint, judge);
  const subtitle = make("p.verdict");
  const desk: Desk = {
    game: () => saved.game,
    view: () => view,
    act,
    carryOn,
    offer(words, palette, buttons, lit, onCard) {
      hand.held = null;
      say(words, [palette.root, ...buttons], lit, onCard);
      document.addEventListener("keydown", (event) => palette.type(event), { signal: running.signal });
    },
    changeLayout: () => app.edit({ id: newId(), draft: ask("edit", { game: saved.game }), title: saved.game.title }),
  };

  function draw(): void {
    const held = hand.held ? { moving: hand.cards(), targets: hand.targets() } : {};
    // Cards that the player has told are shown face down too. Those of a deal that came whole would spoil the game.
    const peek = view.unseen > 0 || view.named !== null;
    table.show({ ...view.story, piles: framesOf(view.story)[saved.game.moves.length], peek, ...lights, ...held });
  }

  /** Replaces whatever the panel and the lights were saying. */
  function say(parts: (Node | string)[], buttons: HTMLElement[] = [], lit: Lights = {}, onCard: typeof point = null): void {
    const hadFocus = screen.foot.contains(document.activeElement);
    running.abort();
    running = new AbortController();
    if ((point === null) !== (onCard === null)) ignoreSecondTap();
    point = onCard;
    screen.root.classList.toggle("editing", point !== null);
    screen.root.classList.toggle("explaining", (lit.marked?.length ?? 0) > 0);
    bar.hidden = point !== null;
    message.replaceChildren(...parts);
    actions.replaceChildren(...buttons);
    lights = lit;
    draw();
    if (hadFocus && !screen.foot.contains(document.activeElement))
      (screen.foot.querySelector("button") ?? judge).focus();
  }

  function onHold(): void {
    if (!hand.held) return draw();
    const names = hand.cards().map((card) => inWords(view.story.cards[card] ?? ""));
    const targets = new Set(hand.targets().map((place) => view.story.places[place].name));
    const more = names.length > 1 ? ` and ${names.length - 1} more` : "";
    say([`${names[0]}${more} ${targets.size > 0 ? `can go to ${[...targets].join(", ")}` : "cannot move now"}.`]);
  }

  function setGame(game: Game): void {
    if (game !== saved.game) saved = keep({ ...saved, game });
    view = ask("view", { game, then: [] });
    hand.held = null;
    const unknown = view.unseen > 0 && `${view.unseen} unknown`;
    subtitle.textContent = [game.title, count(game.moves.length, "move"), unknown].filter(Boolean).join(" · ");
    dim(undo, game.moves.length === 0);
    for (const control of [hint, judge]) dim(control, view.isWon);
    screen.root.classList.toggle("won", view.isWon);
  }

  function act(what: Act): Acted | undefined {
    try {
      const acted = ask("act", { game: saved.game, act: what });
      setGame(acted.game);
      return acted;
    } catch (error) {
      say([make("span.mistake", {}, sentence(error))]);
    }
  }

  function isAdvised({ from, to, count = 1 }: Move): boolean {
    const next = view.directions?.undo === 0 ? view.directions.moves[0] : null;
    return next !== null && next.from === from && next.to === to && (next.count ?? 1) === count;
  }

  function step(what: { play: Move } | { undo: number }, followsHint: boolean): void {
    if (!act(what)) return;
    isLed = followsHint;
    const told = "undo" in what ? `Took back ${count(what.undo, "move")}` : view.story.steps.at(-1)?.text;
    carryOn(isLed ? "" : `${inWords(told ?? "")}.`);
  }

  /** Asks for a card if one is in view without a name; otherwise says how the game stands. */
  function carryOn(words: string): void {
    if (view.question) return askForCard(desk, words);
    if (view.isWon) {
      const took = ` It took ${count(saved.game.moves.length, "move")}.`;
      return say([make("b", {}, "You won!"), took], [button("New game", () => app.start())]);
    }
    if (isLed) void lead(words);
    else say([(words || "Your move.") + (view.legal.length === 0 ? " No move is left." : "")]);
  }

  /** Shows progress until a search ends. `null` if it was stopped, or failed. */
  async function during<T>(
    words: string,
    seconds: number,
    work: (stop: AbortSignal) => Promise<T | null>,
  ): Promise<T | null> {
    hand.held = null;
    const stop = new AbortController();
    say([makeProgress(words, seconds, stop)]);
    const mine = running;
    mine.signal.addEventListener("abort", () => stop.abort());
    try {
      const result = await work(stop.signal);
      if (result === null && !mine.signal.aborted) say([make("b", {}, "Stopped."), " Nothing was decided."]);
      return result;
    } catch (error) {
      say([make("span.mistake", {}, sentence(error))]);
      return null;
    }
  }

  function askUndo(): void {
    const choice = (label: string, hasUndo: boolean) =>
      button(label, () => {
        ignoreSecondTap();
        changeSettings({ hasUndo });
        setGame({ ...saved.game, route: null });
        void lead();
      });
    const why = " With undo, the hints can win any deal that can be won.";
    say([make("b", {}, "Can you undo moves in your app?"), why], [choice("I can undo", true), choice("I cannot", false)]);
  }

  /** Gives the next step of the session's advice, after these words. */
  async function lead(before = "", seconds = SECONDS.hint): Promise<void> {
    const { hasUndo } = settings();
    if (view.isWon || view.question) return carryOn(before);
    if (hasUndo === undefined && view.unseen > 0) return askUndo();
    isLed = true;
    if (!view.directions) {
      const game = { ...saved.game, canUndo: hasUndo ?? true };
      const found = await during("Searching.", seconds, (stop) => search("advise", { game, seconds }, stop));
      if (found?.answer) showAnswer(found.answer, seconds, (longer) => lead("", longer));
      else if (found) setGame(found.game);
    }
    if (view.directions) showHint(before, view.directions);
  }

  function showHint(before: string, { undo: back, moves: [next], wins }: NonNullable<typeof view.directions>): void {
    hand.held = null;
    const headline = [`${before} `, make("b", {}, wins || saved.game.canUndo ? "Hint: " : "Best guess: ")];
    const follow = (label: string, what: Parameters<typeof step>[0]) =>
      button(label, () => {
        ignoreSecondTap();
        step(what, true);
      });
    if (back > 0) {
      const kept = saved.game.moves.length - back;
      const words = `Undo ${count(back, "move")}, back to ${kept > 0 ? `just after move ${kept}` : "the start"}.`;
      return say([...headline, words], [follow(`Undo ${count(back, "move")}`, { undo: back })]);
    }
    const { text, moving, target } = ask("view", { game: saved.game, then: [next] }).story.steps[saved.game.moves.length];
    const lit = { moving, targets: target === null ? [] : [target] };
    say([...headline, `${inWords(text)}.`], [follow("Make this move", { play: next })], lit);
  }

  async function consult(seconds = view.unseen > 0 ? SECONDS.unseen : SECONDS.known): Promise<void> {
    if (view.isWon) return;
    isLed = false;
    if (view.directions?.wins && view.directions.undo === 0) return showAnswer({ verdict: "winnable" }, seconds, consult);
    const found = await during("Searching.", seconds, (stop) => search("judge", { game: saved.game, seconds }, stop));
    if (found?.answer.verdict === "winnable") setGame(found.game);
    if (found) showAnswer(found.answer, seconds, consult);
  }

  /** `again` repeats the search that gave this answer, for longer. */
  function showAnswer(answer: Answer, seconds: number, again: (seconds: number) => Promise<void>): void {
    const [[headline, words], buttons] = [tellAnswer(answer, view), [] as HTMLElement[]];
    const { verdict, blame, marked = [] } = answer;
    if (verdict === "winnable") buttons.push(button("Watch the win", () => app.watch(saved)));
    if (needsRestart(answer, view)) {
      const { game } = saved;
      const opening = () => ({ id: newId(), draft: ask("blankBefore", { game }), title: game.title, after: game });
      buttons.push(button("Go on from the start", () => app.edit(opening())));
    } else if (blame && blame.first > 0) {
      const back = saved.game.moves.length - blame.first + 1;
      buttons.push(button(`Undo to before move ${blame.first}`, () => step({ undo: back }, false)));
    } else if (verdict === "unwinnable" && !blame && saved.game.moves.length > 0 && settings().hasUndo !== false) {
      buttons.push(button("How far to undo?", () => void lead()));
    }
    if (verdict !== "unknown" && view.unseen === 0) buttons.push(button("Proof", () => void prove(seconds)));
    if (verdict === "unknown" || (blame && blame.first < blame.last)) {
      const longer = Math.min(SECONDS.longest, seconds * LONGER);
      buttons.push(button(`Search for ${longer} s`, () => void again(longer)));
    }
    hand.held = null;
    const inStock = makeMarkedStock({ ...view.story, piles: framesOf(view.story)[saved.game.moves.length] }, marked);
    say([make("b", {}, headline), ` ${words}`], inStock ? [inStock, ...buttons] : buttons, { marked });
  }

  async function prove(searched: number): Promise<void> {
    const seconds = Math.max(SECONDS.proof, searched);
    const said: Parameters<typeof say> = [[...message.childNodes], [...actions.children] as HTMLElement[], lights];
    const proof = await during("Writing and checking a proof.", seconds, (stop) =>
      search("prove", { game: saved.game, seconds }, stop),
    );
    if (proof === null) return;
    say(...said);
    const files = [
      button("Download the proof", () => download("position.proof", fromBase64(proof)), "button.main"),
      button("Download the position", () => download("position.txt", view.text)),
    ];
    const about = "The proof has been checked here. With both files, anyone can check it again on a computer:";
    openDialog(
      "Proof",
      about,
      make("code", {}, "winnable verify position.txt position.proof"),
      make("div.menu", {}, ...files),
    );
  }

  const shortcuts = new Map([
    ["u", undo],
    ["h", hint],
    ["w", judge],
  ]);
  const onKey = (event: KeyboardEvent) => {
    const isFree =
      !bar.hidden && !document.querySelector("dialog") && !event.altKey && !event.ctrlKey && !event.metaKey;
    if (isFree) shortcuts.get(event.key.toLowerCase())?.click();
  };
  // It listens first, so that the H of a card that is being named asks for no hint.
  document.addEventListener("keydown", onKey, { signal, capture: true });
  signal.addEventListener("abort", () => running.abort());

  const heading = make("div.heading", {}, make("h1", {}, titleOf(view.rules)), subtitle);
  screen.head.append(
    button("Games", () => app.start()),
    heading,
    button("More", () => openMenu(app, saved, view, { correct: () => correctCard(desk, view.named), askUndo })),
  );
  screen.foot.append(message, actions, bar);
  setGame(saved.game);
  if (view.directions?.wins && view.directions.undo === 0) void consult();
  else carryOn([...notes.map(sentence), view.question ? "" : "Tap or drag a card, or ask if you can win."].join(" "));
}
