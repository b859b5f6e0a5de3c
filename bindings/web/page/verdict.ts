// The solver's answer in a player's words.

import { inWords } from "../../../crates/page/assets/dom.js";
import type { Answer, View } from "./solver.ts";
import { count, sentence } from "./widgets.ts";

/** A headline, and what follows it. */
export function tellAnswer(answer: Answer, view: View): [string, string] {
  const { verdict, tally, reason, nodes, chance } = answer;
  if (verdict === "winnable") {
    return ["✓ It can be won.", `There is a win in ${count(view.directions?.moves.length ?? 0, "move")} from here.`];
  }
  if (verdict === "unwinnable") {
    const anyhow = view.unseen > 0 ? "The unseen cards make no difference." : "";
    const why = reason ? sentence(reason) : anyhow ? "" : "No way of playing wins.";
    return ["✕ It cannot be won.", [tellBlame(answer, view), anyhow, why].filter(Boolean).join(" ")];
  }
  if (answer.isSure) return ["✓ The hints are sure to win.", "They do so however the unseen cards lie."];
  if (nodes === undefined) return ["? No way on was found.", tellBlame(answer, view)];
  if (!tally)
    return ["? Not decided.", `After ${count(nodes, "position")} there is neither a win nor a proof that none exists.`];
  const tried = tally.winnable + tally.unwinnable + tally.unknown;
  if (tried === 0)
    return ["? Not decided.", "The time ran out before one guess at the unseen cards was played through."];
  const open = tally.unknown > 0 ? `, and ${tally.unknown} were not decided` : "";
  const percent = Math.min(99, Math.max(1, Math.round(100 * (chance ?? 0))));
  const blind = typeof chance === "number" ? ` Without undo, the hints win about ${percent}% of such games.` : "";
  return [
    "? Not certain while cards are unseen.",
    `Of ${count(tried, "way")} they could lie, ${tally.winnable} can be won by someone who knows them${open}.${blind}`,
  ];
}

/** Whether undoing every move that the page knows of may not be enough. */
export function needsRestart({ verdict, blame, nodes }: Answer, view: View): boolean {
  const isHopeless = verdict === "unwinnable" || nodes === undefined;
  return isHopeless && view.lacksEarlierMoves && (blame?.last === 0 || view.story.steps.length === 0);
}

function tellBlame(answer: Answer, view: View): string {
  const [{ blame }, { story }] = [answer, view];
  if (needsRestart(answer, view))
    return "The moves that led to the board you gave are not known, but the deal may be won from its start.";
  if (!blame || answer.verdict !== "unwinnable") return "";
  if (blame.last === 0) return "No move is to blame: it was lost from the start.";
  if (blame.first === blame.last) return `Move ${blame.last} lost it: ${inWords(story.steps[blame.last - 1].text)}.`;
  return blame.first > 0
    ? `One of moves ${blame.first} to ${blame.last} lost it.`
    : `It was lost by move ${blame.last}.`;
}
