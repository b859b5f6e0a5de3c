// The win, played move by move.

import { button, make, makeScreen } from "../../../crates/page/assets/dom.js";
import { replay } from "../../../crates/page/assets/replay.js";
import { Table } from "../../../crates/page/assets/table.js";
import { type App, enter } from "./app.ts";
import { ask } from "./solver.ts";
import { type Saved, keep } from "./store.ts";

export function showWatch(app: App, saved: Saved): void {
  const { game } = saved;
  const { directions } = ask("view", { game, then: [] });
  const leave = (moves = game.moves) => app.play(keep({ ...saved, game: { ...game, moves }, watched: undefined }));
  if (!directions?.wins || directions.undo > 0) return leave();
  const { story } = ask("view", { game, then: directions.moves });
  const screen = makeScreen();
  const signal = enter(screen.root, saved.id, leave);
  const goOn = () => leave([...game.moves, ...directions.moves.slice(0, saved.watched)]);
  const heading = make("div.heading", {}, make("h1", {}, "The win"));
  screen.head.append(
    button("My game", () => leave()),
    heading,
    button("Play on", goOn),
  );
  const remember = (made: number) => {
    if (made !== saved.watched) saved = keep({ ...saved, watched: made });
  };
  replay(screen, new Table(screen.felt, false), story, {
    first: game.moves.length,
    made: saved.watched ?? 0,
    remember,
    signal,
  });
}
