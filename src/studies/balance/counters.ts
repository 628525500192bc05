import type { Game } from "../../contract/game.js";
import { toolsOf } from "../../games/registry.js";
import type { Answer } from "../../output/answer.js";
import { counted } from "../../util/text.js";

const DOES: Readonly<Record<string, string>> = {
  wins: "beats",
  loses: "loses to",
  "both fall": "falls together with",
  stalls: "stalls against",
};

/** Each one-against-one result that differs under the new rules, in words. */
export function turnedDuels(game: Game, before: unknown, after: unknown): string[] {
  const [old, now] = [before, after].map((rules) => toolsOf(game).duels?.(rules) ?? []);
  return now.flatMap(({ unit, enemy, result }, i) => {
    const was = old.find((row) => row.unit === unit && row.enemy === enemy)?.result ?? result;
    const isFirstOfTwo = now.findIndex((row) => row.unit === enemy && row.enemy === unit) > i;
    return was !== result && isFirstOfTwo ? `${unit} now ${DOES[String(result)]} ${enemy} (before: “${was}”)` : [];
  });
}

export function turnedAnswers(turned: readonly string[]): Answer[] {
  if (turned.length === 0) return [];
  return [
    {
      kind: "counters-changed",
      headline: `The new values change who beats whom, for ${counted(turned.length, "pair")} of types.`,
      advice: "Check that you want that.",
      next: null,
      evidence: `One against one, ${turned.join("; ")}.`,
      sure: true,
    },
  ];
}
