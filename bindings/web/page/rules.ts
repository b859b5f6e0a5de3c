// A game's rules in a player's words, and the form that sets them. The solver says which options a game has.

import { make } from "../../../crates/page/assets/dom.js";
import { ask, type GameKind } from "./solver.ts";

/** For each option, its label and the words for each value. */
const OPTIONS: Record<string, [string, [value: string, words: string][]]> = {
  suits: [
    "Suits",
    [
      ["1", "One suit"],
      ["2", "Two suits"],
      ["3", "Three suits"],
      ["4", "Four suits"],
    ],
  ],
  piles: ["Piles", ["2", "3", "4", "5", "6"].map((piles) => [piles, `${piles} piles`])],
  "deal-on-empty": [
    "Dealing",
    [
      ["no", "No dealing on an empty column"],
      ["yes", "Dealing on empty columns too"],
    ],
  ],
  "deal-when": [
    "Dealing",
    [
      ["any", "Dealing at any time"],
      ["stuck", "Dealing only when no move is left"],
    ],
  ],
  discard: [
    "Foundations",
    [
      ["auto", "Whole suits leave by themselves"],
      ["manual", "Whole suits leave by a move"],
      ["cards", "Cards go up one by one"],
      ["never", "Whole suits stay on the table"],
    ],
  ],
  "between-foundations": [
    "Foundations",
    [
      ["no", "Cards stay on their foundation"],
      ["yes", "Cards may change foundations"],
    ],
  ],
  "runs-onto": [
    "Runs",
    [
      ["any", "Runs go onto any suit"],
      ["suit", "Runs go only onto their own suit"],
    ],
  ],
  "face-up": [
    "Cards",
    [
      ["top", "Some cards face down"],
      ["all", "All cards face up"],
    ],
  ],
};
/** These are shown at once; the others are behind "More rules". */
const MAIN_OPTIONS = ["suits", "piles"];

function split(rules: string): { kind: GameKind; settings: Map<string, string> } {
  const [name, ...settings] = rules.split(" ");
  const kinds = ask("games", {});
  const kind = kinds.find((other) => other.name === name) ?? kinds[0];
  return { kind, settings: new Map(settings.map((setting) => setting.split("=") as [string, string])) };
}

export function titleOf(rules: string): string {
  const { kind, settings } = split(rules);
  const main = MAIN_OPTIONS.flatMap((key) => OPTIONS[key][1].filter(([value]) => value === settings.get(key)));
  return [kind.title, ...main.map(([, words]) => words.toLowerCase())].join(", ");
}

/** How the game is played, and each rule that differs from that. */
export function aboutRules(rules: string): string[] {
  const { kind, settings } = split(rules);
  const words = [...settings].map(
    ([key, set]) => OPTIONS[key]?.[1].find(([value]) => value === set)?.[1] ?? `${set} ${key}`,
  );
  return [kind.about, ...(words.length > 0 ? [`In this game: ${words.join("; ").toLowerCase()}.`] : [])];
}

/** Puts the form's words in the place of each `key=value` in a message of the solver's. */
export function withOptionsInWords(text: string): string {
  return text.replace(/\b([a-z-]+)=(\w+)/g, (setting, key: string, set: string) => {
    const words = Object.hasOwn(OPTIONS, key) ? OPTIONS[key][1].find(([value]) => value === set)?.[1] : undefined;
    return words ? `“${words}”` : setting;
  });
}

function makeSelect(label: string, choices: string[][], chosen: string, choose: (value: string) => void): HTMLElement {
  const select = make(
    "select",
    {},
    ...choices.map(([value, words]) => make("option", { value }, words)),
  ) as HTMLSelectElement;
  select.value = chosen;
  select.setAttribute("aria-label", label);
  select.addEventListener("change", () => choose(select.value));
  return select;
}

export function makeRulesForm(rules: string, change: (rules: string) => void): HTMLElement {
  let { kind, settings } = split(rules);
  const [main, more] = [make("div.options"), make("div.options")];
  const details = make("details", {}, make("summary", {}, "More rules"), more);
  const tell = () => change([kind.name, ...[...settings].map((setting) => setting.join("="))].join(" "));
  const games = ask("games", {}).map(({ name, title }) => [name, title]);
  const gameSelect = makeSelect("Game", games, kind.name, (name) => {
    ({ kind, settings } = split(name));
    fill();
    tell();
  });

  function fill(): void {
    for (const old of [...main.children].slice(1)) old.remove();
    more.replaceChildren();
    for (const [key, usual] of kind.rules.filter(([offered]) => offered in OPTIONS)) {
      const [label, all] = OPTIONS[key];
      const choices = all.filter(([value]) => ask("allows", { rules: `${kind.name} ${key}=${value}` }));
      const select = makeSelect(label, choices, settings.get(key) ?? usual, (value) => {
        if (value === usual) settings.delete(key);
        else settings.set(key, value);
        tell();
      });
      (MAIN_OPTIONS.includes(key) ? main : more).append(select);
    }
    details.hidden = more.children.length === 0;
  }
  main.append(gameSelect);
  fill();
  return make("div.rules", {}, main, details);
}
