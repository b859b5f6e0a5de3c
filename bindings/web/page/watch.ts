// The win, played move by move.

import { button, make, makeScreen } from "../../../crates/page/assets/dom.js";
import { replay } from "../../../crates/page/assets/replay.js";
import { Table } from "../../../crates/page/assets/table.js";
import { type App, enter } from "./app.ts";
import { ask } from "./solver.ts";
import { type Saved, storeGame } from "./store.ts";

export function showWatch(app: App, saved: Saved): void {
  const { game, answer } = saved;
  if (!answer) return app.play(saved);
  const { story } = ask("view", { game, then: answer.line });
  const screen = makeScreen();
  const signal = enter(screen.root);
  const goOn = () => {
    const made = saved.watched ?? 0;
    const moves = [...game.moves, ...answer.line.slice(0, made)];
    app.play({ id: saved.id, game: { ...game, moves }, answer: { ...answer, line: answer.line.slice(made) } });
  };
  const heading = make("div.heading", {}, make("h1", {}, "The win"));
  screen.head.append(
    button("My game", () => app.play(saved)),
    heading,
    button("Play on", goOn),
  );
  const remember = (made: number) => storeGame(Object.assign(saved, { watched: made }));
  replay(screen, new Table(screen.felt, false), story, {
    first: game.moves.length,
    made: saved.watched ?? 0,
    remember,
    signal,
  });
}
