import type { Game } from "../../contract/game.js";
import { parsedRules } from "../../games/registry.js";

const DOES: Readonly<Record<string, string>> = {
  wins: "beats",
  loses: "loses to",
  "both fall": "falls together with",
  stalls: "stalls against",
};

/** Each one-against-one result that differs under the new rules, in words. */
export function turnedDuels(game: Game, before: unknown, after: unknown): string[] {
  const [old, now] = [before, after].map((rules) => game.unitTypes?.duels?.(parsedRules(game, rules)) ?? []);
  return now.flatMap(({ unit, enemy, result }, i) => {
    const was = old.find((row) => row.unit === unit && row.enemy === enemy)?.result ?? result;
    const isFirstOfTwo = now.findIndex((row) => row.unit === enemy && row.enemy === unit) > i;
    return was !== result && isFirstOfTwo ? `${unit} now ${DOES[String(result)]} ${enemy} (before: “${was}”)` : [];
  });
}
