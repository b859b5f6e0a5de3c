// A game in progress: moves, the cards that they turn up, hints, and whether it can still be won.

import { button, dim, inWords, make, makeScreen } from "../../../crates/page/assets/dom.js";
import { type Lights, Table, framesOf } from "../../../crates/page/assets/table.js";
import { type App, enter } from "./app.ts";
import { Hand } from "./hand.ts";
import { openMenu } from "./menu.ts";
import { titleOf } from "./rules.ts";
import { type Game, type Move, type Question, ask, fromBase64, search } from "./solver.ts";
import { type Saved, storeGame } from "./store.ts";
import { tellAnswer } from "./verdict.ts";
import { Palette, count, download, makeProgress, openDialog, sentence } from "./widgets.ts";

/** With unseen cards a search is never finished, so it gets less. */
const SECONDS = { known: 10, unseen: 3, unseenHint: 1.5, proof: 60, longest: 3600 };
const LONGER = 4;

export function showPlay(app: App, saved: Saved, notes: string[] = []): void {
  let view = ask("view", { game: saved.game, then: [] });
  let lights: Lights = {};
  /** The search under way, or the question that waits for a card. Anything else that the player does ends it. */
  let running = new AbortController();
  const screen = makeScreen();
  const signal = enter(screen.root);
  const table = new Table(screen.felt, true);
  const hand = new Hand(table, { legal: () => view.legal, attempt: (move) => attempt(move), redraw: onHold });
  const [message, actions] = [make("div.message", { role: "status" }), make("div.buttons.actions")];
  const undo = button("Undo", () => saved.game.moves.length > 0 && goBackTo(saved.game.moves.length - 1));
  const hint = button("Hint", () => void consult(showHint));
  const judge = button("Can I win?", () => void consult(showAnswer), "button.main");
  const bar = make("div.buttons", {}, undo, hint, judge);
  const subtitle = make("p.verdict");
  const hasUnseen = () => view.story.cards.includes(null);

  function draw(): void {
    const held = hand.held ? { moving: hand.cards(), targets: hand.targets() } : {};
    table.show({ ...view.story, piles: framesOf(view.story)[saved.game.moves.length], ...lights, ...held });
  }

  /** Replaces whatever the panel and the lights were saying. */
  function say(parts: (Node | string)[], buttons: HTMLElement[] = [], lit: Lights = {}): void {
    const hadFocus = screen.foot.contains(document.activeElement);
    running.abort();
    running = new AbortController();
    screen.root.classList.remove("editing");
    message.replaceChildren(...parts);
    actions.replaceChildren(...buttons);
    bar.hidden = false;
    lights = lit;
    draw();
    if (hadFocus && !screen.foot.contains(document.activeElement))
      (screen.foot.querySelector("button") ?? judge).focus();
  }

  function onHold(): void {
    if (!hand.held) return draw();
    if (view.story.cards[hand.cards()[0]] === null) {
      hand.held = null;
      return attempt(null);
    }
    const names = hand.cards().map((card) => inWords(view.story.cards[card] ?? ""));
    const targets = new Set(hand.targets().map((place) => view.story.places[place].name));
    const more = names.length > 1 ? ` and ${names.length - 1} more` : "";
    say([`${names[0]}${more} ${targets.size > 0 ? `can go to ${[...targets].join(", ")}` : "cannot move now"}.`]);
  }

  function setGame(game: Game, answer?: Saved["answer"]): void {
    saved = { id: saved.id, game, answer };
    storeGame(saved);
    view = ask("view", { game, then: [] });
    hand.held = null;
    subtitle.textContent = [game.title, count(game.moves.length, "move")].filter(Boolean).join(" · ");
    dim(undo, game.moves.length === 0);
    for (const control of [hint, judge]) dim(control, view.isWon);
    screen.root.classList.toggle("won", view.isWon);
  }

  function sayWhatStands(words: string): void {
    if (view.isWon)
      say(
        [make("b", {}, "You won!"), ` It took ${count(saved.game.moves.length, "move")}.`],
        [button("New game", () => app.start())],
      );
    else say([words + (view.legal.length === 0 ? " No move is left." : "")]);
  }

  function goBackTo(moves: number): void {
    const undone = saved.game.moves.length - moves;
    setGame({ ...saved.game, moves: saved.game.moves.slice(0, moves) });
    sayWhatStands(`Took back ${count(undone, "move")}.`);
  }

  /** With no move, this only asks for a card that is in view and has no name yet. */
  function attempt(move: Move | null, names: string[] = [], then?: () => void): void {
    let outcome;
    try {
      outcome = ask("play", { game: saved.game, next: move, names });
    } catch (error) {
      return say([make("span.mistake", {}, sentence(error))]);
    }
    if ("question" in outcome) return askForCard(outcome, move, names, then);
    if (!move && names.length === 0) return then?.();
    const { answer } = saved;
    const [planned, ...rest] = answer?.verdict === "winnable" ? answer.line : [];
    const follows =
      planned &&
      move &&
      planned.from === move.from &&
      planned.to === move.to &&
      (planned.count ?? 1) === (move.count ?? 1);
    setGame(outcome.game, follows && answer ? { ...answer, line: rest } : undefined);
    sayWhatStands(move ? `${inWords(view.story.steps[saved.game.moves.length - 1].text)}.` : "Your move.");
    if (!view.isWon) then?.();
  }

  function askForCard(
    { question, place, pool }: Question,
    move: Move | null,
    names: string[],
    then?: () => void,
  ): void {
    const palette = new Palette(
      ask("edit", saved).deck,
      (card) => pool.includes(card) && attempt(move, [...names, card], then),
    );
    palette.offer(pool);
    const back =
      names.length > 0
        ? button("Back", () => attempt(move, names.slice(0, -1), then))
        : button("Cancel", () => say([]));
    const sofar = names.length > 0 ? ` So far: ${inWords(names.join(" "))}` : "";
    const lit = move ? lightsFor(move).lit : {};
    if (move?.to === "tableau") lit.targets = [view.story.places.findIndex(({ id }) => id === place)];
    say([make("b", {}, question), sofar], [palette.root, back], lit);
    screen.root.classList.add("editing");
    bar.hidden = true;
    document.addEventListener("keydown", (event) => palette.type(event), { signal: running.signal });
  }

  function lightsFor(move: Move): { text: string; lit: Lights } {
    const { text, moving, target } = ask("view", { game: saved.game, then: [move] }).story.steps[
      saved.game.moves.length
    ];
    return { text: inWords(text), lit: { moving, targets: target === null ? [] : [target] } };
  }

  /** Shows progress until a search ends. `null` if it was stopped, or failed. */
  async function during<T>(
    words: string,
    seconds: number,
    work: (stop: AbortSignal) => Promise<T | null>,
  ): Promise<T | null> {
    hand.held = null;
    say([]);
    const [mine, stop] = [running, new AbortController()];
    mine.signal.addEventListener("abort", () => stop.abort());
    message.append(makeProgress(words, seconds, stop));
    try {
      const result = await work(stop.signal);
      if (result === null && !mine.signal.aborted) say([make("b", {}, "Stopped."), " Nothing was decided."]);
      return result;
    } catch (error) {
      say([make("span.mistake", {}, sentence(error))]);
      return null;
    }
  }

  async function consult(show: () => void, longer?: number): Promise<void> {
    if (view.isWon) return;
    const usual = !hasUnseen() ? SECONDS.known : show === showHint ? SECONDS.unseenHint : SECONDS.unseen;
    const seconds = longer ?? usual;
    if (longer || !saved.answer) {
      const answer = await during("Searching.", seconds, (stop) =>
        search("judge", { game: saved.game, seconds }, stop),
      );
      if (!answer) return;
      setGame(saved.game, { ...answer, seconds });
    }
    hand.held = null;
    show();
  }

  function showHint(): void {
    const { line, verdict } = saved.answer ?? {};
    const next = line?.[0];
    if (!next) return showAnswer();
    const { text, lit } = lightsFor(next);
    const follow = button("Make this move", () => attempt(next, [], () => void consult(showHint)));
    say([make("b", {}, verdict === "winnable" ? "Hint: " : "Best guess: "), `${text}.`], [follow], lit);
  }

  function showAnswer(): void {
    const { answer } = saved;
    if (!answer) return;
    const [[headline, words], buttons] = [tellAnswer(answer, view.story), [] as HTMLElement[]];
    const { verdict, blame, tally, marked } = answer;
    if (verdict === "winnable") buttons.push(button("Watch the win", () => app.watch(saved)));
    if (blame && blame.first > 0)
      buttons.push(button(`Undo to before move ${blame.first}`, () => goBackTo(blame.first - 1)));
    if (verdict !== "unknown" && !tally) buttons.push(button("Proof", () => void prove()));
    if (verdict === "unknown" || (blame && blame.first < blame.last)) {
      const seconds = Math.min(SECONDS.longest, answer.seconds * LONGER);
      buttons.push(button(`Search for ${seconds} s`, () => void consult(showAnswer, seconds)));
    }
    say([make("b", {}, headline), ` ${words}`], buttons, { marked });
  }

  async function prove(): Promise<void> {
    const seconds = Math.max(SECONDS.proof, saved.answer?.seconds ?? 0);
    const proof = await during("Writing and checking a proof.", seconds, (stop) =>
      search("prove", { game: saved.game, seconds }, stop),
    );
    if (proof === null) return;
    showAnswer();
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
    button("More", () => openMenu(app, saved, view)),
  );
  screen.foot.append(message, actions, bar);
  setGame(saved.game, saved.answer);
  sayWhatStands([...notes.map(sentence), "Tap or drag a card, or ask if you can win."].join(" "));
  if (!view.isWon) attempt(null, [], showAnswer);
}
