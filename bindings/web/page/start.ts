// The first screen: choose a game, and a way to get its deal in.

import { button, make } from "../../../crates/page/assets/dom.js";
import { paint } from "../../../crates/page/assets/table.js";
import { type App, enter } from "./app.ts";
import { makeList } from "./list.ts";
import { makeRulesForm, titleOf } from "./rules.ts";
import { Mistake, ask, search, toBase64 } from "./solver.ts";
import { changeSettings, newId, settings } from "./store.ts";
import { makeProgress, openDialog, sentence } from "./widgets.ts";

const SECONDS_FOR_A_DEAL = 30;
const LARGEST_FILE = 4 << 20;
/** In characters. Longer text came from a file, and would take the room of many games. */
const LONGEST_TEXT_KEPT = 20_000;

export function showStart(app: App, notice = ""): void {
  const root = make("main.start");
  enter(root, null);
  const hand = ["AS", "KH", "QC", "JD"].map((card) => {
    const element = make("div.card");
    paint(element, card);
    return element;
  });
  const way = (label: string, about: string, act: () => void, spec = "button.way") => {
    const element = button("", act, spec);
    element.append(make("b", {}, label), make("span", {}, about));
    return element;
  };
  root.append(
    make("div.hand", { "aria-hidden": "true" }, ...hand),
    make("h1", {}, "Winnable"),
    make("p.lead", {}, "Stuck at solitaire? See if your game can be won, and how. It all runs on this device."),
    notice ? make("p.mistake", { role: "alert" }, notice) : "",
    makeRulesForm(settings().rules, (rules) => changeSettings({ rules })),
    make(
      "div.ways",
      {},
      way(
        "Tap in my cards",
        "Copy them from your app or table",
        () => app.edit({ id: newId(), draft: ask("blank", { rules: settings().rules }) }),
        "button.way.main",
      ),
      way("Deal a winnable game", "A new one, sure to have a win", () => void dealWinnable(app)),
      way("Enter a deal number", "Ours, PySolFC's or KPat's", () => askNumber(app)),
      way("Paste or open a game", "Text, a link, or another app's saved game", () => askText(app)),
    ),
    ...makeList(app),
  );
}

async function dealWinnable(app: App): Promise<void> {
  const running = new AbortController();
  const progress = makeProgress("Looking for a deal that can be won.", SECONDS_FOR_A_DEAL, running);
  const dialog = openDialog("A winnable game", progress);
  dialog.addEventListener("close", () => running.abort());
  try {
    const request = { rules: settings().rules, from: 1 + Math.floor(Math.random() * 1e9), seconds: SECONDS_FOR_A_DEAL };
    const opening = await search("winnable", request, running.signal);
    dialog.close();
    if (opening) app.begin({ ...opening, notes: ["this deal can be won"] });
  } catch (error) {
    progress.replaceWith(make("p.mistake", { role: "alert" }, sentence(error)));
  }
}

/** A dialog whose form stays open, and says why, until `submit` has no objection. */
function openForm(title: string, fields: Node[], submit: () => void): { attempt(act: () => void): void } {
  const mistake = make("p.mistake", { role: "alert" });
  const form = make("form", {}, ...fields, mistake, make("button.main", {}, "Open"));
  const dialog = openDialog(title, form);
  const attempt = (act: () => void) => {
    try {
      act();
      dialog.close();
    } catch (error) {
      const { line, word } = error instanceof Mistake ? error : { line: null, word: null };
      mistake.textContent = (line ? `Line ${line}: ` : "") + (word ? `“${word}”: ` : "") + sentence(error);
    }
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(submit);
  });
  form.querySelector<HTMLElement>("input, textarea")?.focus();
  return { attempt };
}

function askNumber(app: App): void {
  const programs = [
    ["", "This page"],
    ["pysol:", "PySolFC"],
    ["kpat:", "KPat"],
    ["solvitaire:", "Solvitaire"],
  ];
  const program = make(
    "select",
    {},
    ...programs.map(([value, name]) => make("option", { value }, name)),
  ) as HTMLSelectElement;
  const number = make("input", { inputmode: "numeric", autocomplete: "off", required: "" }) as HTMLInputElement;
  const fields = [
    make("label", {}, "Deal number", number),
    make("label", {}, "Numbered by", program),
    make("p.aside", {}, "Another program's deal is played by that program's rules."),
  ];
  openForm(titleOf(settings().rules), fields, () => {
    app.begin(ask("number", { rules: settings().rules, number: program.value + number.value.trim() }));
  });
}

function askText(app: App): void {
  const example = "game: creepy-crawly\nstock: ?? ?? ?? ??\n1: ?? 6S 9S 3S 7C 5S\n2: ?? QD QS AS 9H 9D\n…";
  const text = make("textarea", {
    rows: "7",
    spellcheck: "false",
    wrap: "off",
    placeholder: example,
  }) as HTMLTextAreaElement;
  text.value = settings().pasted ?? "";
  text.addEventListener("input", () => text.value.length <= LONGEST_TEXT_KEPT && changeSettings({ pasted: text.value }));
  const file = make("input", { type: "file" }) as HTMLInputElement;
  const read = (bytes: Uint8Array) => {
    if (bytes.length > LARGEST_FILE) throw new Mistake("this is too large to be a saved game");
    return ask("read", { base64: toBase64(bytes), rules: settings().rules });
  };
  const fields = [
    make("label", {}, "Paste the deal", text),
    make("label", {}, "or choose a saved game", file),
    make(
      "p.aside",
      {},
      `Text that names no game is read as ${titleOf(settings().rules)}. Write ?? for a card you have not seen.`,
    ),
  ];
  const form = openForm("Paste or open", fields, () => {
    try {
      const link = /^(?:https?|file):\S*#(\S+)$/.exec(text.value.trim())?.[1];
      app.begin(link ? { game: ask("follow", { link }), notes: [] } : read(new TextEncoder().encode(text.value)));
      changeSettings({ pasted: undefined });
    } catch (error) {
      if (error instanceof Mistake && error.line) selectMistake(text, error.line, error.word);
      throw error;
    }
  });
  file.addEventListener("change", async () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    const bytes = new Uint8Array(await chosen.slice(0, LARGEST_FILE + 1).arrayBuffer());
    file.value = "";
    form.attempt(() => {
      try {
        const { game, notes } = read(bytes);
        app.begin({ game: { ...game, title: game.title || chosen.name }, notes });
      } catch (error) {
        // A mistake on a line can be mended here.
        if (error instanceof Mistake && error.line && !bytes.includes(0)) {
          text.value = new TextDecoder().decode(bytes);
          selectMistake(text, error.line, error.word);
        }
        throw error;
      }
    });
  });
}

/** Selects the word at fault, or else its line. */
function selectMistake(text: HTMLTextAreaElement, number: number, word: string | null): void {
  const lines = text.value.split("\n");
  const [start, line] = [
    lines.slice(0, number - 1).reduce((sum, before) => sum + before.length + 1, 0),
    lines[number - 1] ?? "",
  ];
  const found = word ? line.toUpperCase().lastIndexOf(word.toUpperCase()) : -1;
  text.focus();
  if (word && found >= 0) text.setSelectionRange(start + found, start + found + word.length);
  else text.setSelectionRange(start, start + line.length);
  text.scrollTop = ((number - 2) * text.scrollHeight) / lines.length;
}
