// Steps through a win, with buttons, keys, a slider and a list of the moves.

import { button, dim, inWords, make } from "./dom.js";
import { framesOf, makeKey } from "./table.js";

const AUTOPLAY_MILLISECONDS = 800;
const MOST_MOVES_LISTED = 5000;

/**
 * @param {ReturnType<typeof import("./dom.js").makeScreen>} screen
 * @param {import("./table.js").Table} table
 * @param {import("./table.js").Story} story
 * @param {object} how
 * @param {number} how.first The story's moves before this one are not part of the win.
 * @param {number} how.made How many moves of the win to begin after.
 * @param {(made: number) => void} how.remember
 * @param {AbortSignal} [how.signal] Ends the replay.
 * @returns {(made: number) => void} Goes to the point after so many moves.
 */
export function replay(screen, table, story, { first, made, remember, signal }) {
  const [steps, frames] = [story.steps.slice(first), framesOf(story).slice(first)];
  const last = steps.length;
  let autoplay = 0;

  const caption = make("p.caption", { "aria-live": "polite" });
  const slider = /** @type {HTMLInputElement} */ (make("input", { type: "range", "aria-label": "Moves made" }));
  const list = make("ol.moves", { role: "listbox", tabindex: "0", "aria-label": "Moves" });
  const toggle = button("Moves", () => showList(!screen.root.classList.contains("listing")), "button.toggle");
  const controls = {
    Home: button("Start", () => jump(0)),
    ArrowLeft: button("Back", () => jump(made - 1)),
    " ": button("Play", playOrPause, "button.main"),
    ArrowRight: button("Next", () => jump(made + 1)),
    End: button("End", () => jump(last)),
  };

  /** @param {number} moves */
  function show(moves) {
    list.children[made]?.setAttribute("aria-selected", "false");
    made = Math.max(0, Math.min(last, moves));
    list.children[made]?.setAttribute("aria-selected", "true");
    list.children[made]?.scrollIntoView({ block: "nearest" });
    list.setAttribute("aria-activedescendant", list.children[made]?.id ?? "");
    slider.value = String(made);
    const step = steps.at(made);
    caption.textContent = step ? `Move ${made + 1} of ${last}: ${inWords(step.text)}` : "Won.";
    for (const control of [controls.Home, controls.ArrowLeft]) dim(control, made === 0);
    for (const control of [controls.End, controls.ArrowRight]) dim(control, made === last);
    if (made === last) pause();
    const targets = typeof step?.target === "number" ? [step.target] : [];
    table.show({ ...story, piles: frames[made], moving: step?.moving, targets, peek: true });
    remember(made);
  }

  function pause() {
    window.clearInterval(autoplay);
    autoplay = 0;
    controls[" "].textContent = "Play";
  }

  function playOrPause() {
    if (autoplay) return pause();
    show(made === last ? 0 : made + 1);
    if (made === last) return;
    autoplay = window.setInterval(() => show(made + 1), AUTOPLAY_MILLISECONDS);
    controls[" "].textContent = "Pause";
  }

  /** @param {number} moves */
  function jump(moves) {
    pause();
    show(moves);
  }

  /** @param {boolean} isShown */
  function showList(isShown) {
    screen.root.classList.toggle("listing", isShown);
    toggle.setAttribute("aria-expanded", String(isShown));
    list.children[made]?.scrollIntoView({ block: "center" });
  }

  /**
   * Space plays even after a step was clicked; Enter still presses that button.
   * @param {KeyboardEvent} event
   */
  function onKey(event) {
    const strides = new Map([
      ["ArrowUp", -1],
      ["ArrowDown", 1],
      ["PageUp", -10],
      ["PageDown", 10],
    ]);
    const stride = event.target === list ? strides.get(event.key) : undefined;
    const control = Object.entries(controls).find(([key]) => key === event.key)?.[1];
    const isOurs = !(event.target instanceof HTMLButtonElement) || Object.values(controls).includes(event.target);
    if (event.altKey || event.ctrlKey || event.metaKey || !(stride || control) || (event.key === " " && !isOurs))
      return;
    event.preventDefault();
    if (event.type === "keyup") return;
    if (stride) jump(made + stride);
    else control?.click();
  }

  if (last <= MOST_MOVES_LISTED) {
    [...steps.map((step) => inWords(step.text)), "Won."].forEach((text, moves) => {
      const item = list.appendChild(make("li", { role: "option", id: `move-${moves + 1}` }, text));
      item.addEventListener("click", () => jump(moves));
    });
    screen.side.replaceChildren(list);
  }
  for (const [key, control] of Object.entries(controls))
    control.setAttribute("aria-keyshortcuts", key.trim() || "Space");
  Object.assign(slider, {
    min: "0",
    max: String(last),
    autocomplete: "off",
    oninput: () => jump(slider.valueAsNumber),
  });
  toggle.hidden = last > MOST_MOVES_LISTED;
  const key = makeKey([
    ["moving", "moves next"],
    ["target", "goes there"],
    ["down", "face down"],
  ]);
  screen.foot.replaceChildren(
    caption,
    make("div.buttons.transport", {}, ...Object.values(controls), toggle),
    slider,
    key,
  );
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("keyup", onKey, { signal });
  signal?.addEventListener("abort", pause);
  showList(false);
  show(made);
  return jump;
}
