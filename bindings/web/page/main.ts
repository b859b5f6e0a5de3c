// Starts the page: from a link, or where the player left it.

import type { App } from "./app.ts";
import { showEditor } from "./editor.ts";
import { showPlay } from "./play.ts";
import { ask, loadSolver } from "./solver.ts";
import { showStart } from "./start.ts";
import { checkStore, stored } from "./store.ts";
import { showWatch } from "./watch.ts";
import { openDialog, sentence } from "./widgets.ts";

const app: App = {
  start: (notice) => showStart(app, notice),
  edit: (draft) => showEditor(app, draft),
  begin: ({ game, notes }) => showPlay(app, { id: Date.now() + Math.random(), game }, notes),
  play: (saved, notes) => showPlay(app, saved, notes),
  watch: (saved) => showWatch(app, saved),
};

/** The link then leaves the address, so that a reload keeps the moves made since. */
function followLink(): void {
  const link = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  try {
    app.begin({ game: ask("follow", { link }), notes: [] });
  } catch (error) {
    app.start(sentence(error));
  }
}

function resume(): void {
  const { screen, draft, games } = stored();
  try {
    if (screen === "edit" && draft) app.edit(draft);
    else if (screen === "play" && games[0]) app[games[0].watched === undefined ? "play" : "watch"](games[0]);
    else app.start();
  } catch (error) {
    app.start(`Your last game could not be opened. ${sentence(error)}`);
  }
}

const complain = (error: unknown) => openDialog("Something went wrong", sentence(error));
addEventListener("error", (event) => complain(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => complain(event.reason));

await loadSolver();
const warning = checkStore();
if (location.hash.length > 1) followLink();
else resume();
if (warning) openDialog("Saved games", warning);
addEventListener("hashchange", followLink);
