// The solver's answer in a player's words.

import { inWords } from "../../../crates/page/assets/dom.js";
import type { Story } from "../../../crates/page/assets/table.js";
import type { Answer } from "./solver.ts";
import { count, sentence } from "./widgets.ts";

/** A headline, and what follows it. */
export function tellAnswer(answer: Answer, story: Story): [string, string] {
  const { verdict, line, tally, reason, nodes, chance } = answer;
  if (verdict === "winnable") return ["✓ It can be won.", `There is a win in ${count(line.length, "move")} from here.`];
  if (verdict === "unwinnable") {
    const why = tally
      ? `That is so however the unseen cards lie. ${reason ? sentence(reason) : ""}`
      : reason
        ? sentence(reason)
        : "No way of playing wins.";
    return ["✕ It cannot be won.", `${why} ${tellBlame(answer, story)}`.trim()];
  }
  if (!tally)
    return ["? Not decided.", `After ${count(nodes, "position")} there is neither a win nor a proof that none exists.`];
  const tried = tally.winnable + tally.unwinnable + tally.unknown;
  if (tried === 0)
    return ["? Not decided.", "The time ran out before one guess at the unseen cards was played through."];
  const open = tally.unknown > 0 ? `, and ${tally.unknown} were not decided` : "";
  const percent = Math.min(99, Math.max(1, Math.round(100 * (chance ?? 0))));
  const blind = typeof chance === "number" ? ` Following the hints wins about ${percent}% of such games.` : "";
  return [
    "? Not certain while cards are unseen.",
    `Of ${count(tried, "way")} they could lie, ${tally.winnable} can be won by someone who knows them${open}.${blind}`,
  ];
}

function tellBlame({ blame }: Answer, story: Story): string {
  if (!blame) return "";
  if (blame.last === 0) return "No move is to blame: it was lost from the start.";
  if (blame.first === blame.last) return `Move ${blame.last} lost it: ${inWords(story.steps[blame.last - 1].text)}.`;
  return blame.first > 0
    ? `One of moves ${blame.first} to ${blame.last} lost it.`
    : `It was lost by move ${blame.last}.`;
}
