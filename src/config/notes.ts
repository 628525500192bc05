import type { Game } from "../contract/game.js";
import { toolsOf } from "../games/registry.js";
import type { Answer } from "../output/answer.js";
import type { JsonObject } from "../util/json.js";
import { listOf } from "../util/text.js";
import type { Plan } from "./plan.js";

/** What a built-in game assumes where the config says nothing. */
function assumptions(game: Game, written: JsonObject): Answer[] {
  const text = JSON.stringify(written);
  const open = (toolsOf(game).assumptions ?? []).filter(({ rule }) => !text.includes(`${rule}"`));
  return open.map(({ headline, advice, evidence }) => ({ headline, advice, evidence, sure: true }));
}

export const leftOutInWords = (titles: readonly string[]): string =>
  `No rule uses ${titles.length > 1 ? "them" : "it"}, so these results leave out ${listOf(titles)}.`;

/** The columns of a sheet that no variant uses, and what the reader of any result should know of its config. */
export function notesOn({
  game,
  source,
  variants,
  resolver,
}: Omit<Plan, "config" | "warnings" | "notes" | "leftOut">): { leftOut: string[]; notes: Answer[] } {
  const [first = new Map<string, string | undefined>(), ...others] = [
    ...new Set(variants.map(({ settings }) => settings.rules)),
  ].map((rules) => resolver.rules.leftOutOf(rules));
  const leftOut = [...first.keys()].filter((title) => others.every((other) => other.has(title)));
  const usable = leftOut.filter((title) => first.get(title));
  const note: Answer = {
    headline: leftOutInWords(leftOut),
    advice: usable.length > 0 ? `To use ${listOf(usable)}, ${first.get(usable[0])}.` : null,
    evidence: "",
    sure: true,
  };
  return { leftOut, notes: [...(leftOut.length > 0 ? [note] : []), ...assumptions(game, source.value)] };
}
