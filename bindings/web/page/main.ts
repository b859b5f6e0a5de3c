// Starts the page: from a link, or where the player left it.

import { type App, goBack } from "./app.ts";
import { showEditor } from "./editor.ts";
import { reopen } from "./list.ts";
import { showPlay } from "./play.ts";
import { ask, loadSolver } from "./solver.ts";
import { showStart } from "./start.ts";
import { checkStore, keep, keyOf, newId, shownId } from "./store.ts";
import { watchTaps } from "./taps.ts";
import { showWatch } from "./watch.ts";
import { openDialog, sentence } from "./widgets.ts";

const app: App = {
  start: (notice) => showStart(app, notice),
  edit: (drafted) => showEditor(app, drafted),
  begin: ({ game, notes }) => showPlay(app, keep({ id: newId(), game }), notes),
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
  try {
    reopen(app, shownId());
  } catch (error) {
    app.start(`Your last game could not be opened. ${sentence(error)}`);
  }
}

const complain = (error: unknown) => openDialog("Something went wrong", sentence(error));
addEventListener("error", (event) => complain(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => complain(event.reason));

await loadSolver();
watchTaps();
const warning = checkStore();
if (location.hash.length > 1) followLink();
else resume();
if (warning) openDialog("Saved games", warning);
addEventListener("popstate", () => (location.hash.length > 1 ? followLink() : goBack()));
// A tab follows what another does to the game that it shows.
addEventListener("storage", ({ key, newValue }) => {
  const id = shownId();
  if (id !== null && key === keyOf(id) && newValue !== null) resume();
});
