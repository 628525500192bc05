import type { Game } from "../../contract/game.js";
import type { Row } from "../../contract/table.js";
import { finding, sentences } from "../../engine/answers.js";
import { parsedRules } from "../../games/registry.js";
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
  const [old, now] = [before, after].map((rules) => game.unitTypes?.duels?.(parsedRules(game, rules)) ?? []);
  return now.flatMap(({ unit, enemy, result }, i) => {
    const was = old.find((row) => row.unit === unit && row.enemy === enemy)?.result ?? result;
    const isFirstOfTwo = now.findIndex((row) => row.unit === enemy && row.enemy === unit) > i;
    return was !== result && isFirstOfTwo ? `${unit} now ${DOES[String(result)]} ${enemy} (before: “${was}”)` : [];
  });
}

/** From the words of `turnedDuels`. */
export function counterAnswers(turned: readonly string[], why?: string): Answer[] {
  if (turned.length === 0) return [];
  const headline = `The new values change who beats whom, for ${counted(turned.length, "pair")} of types.`;
  const advice = sentences("Check that you want that.", why);
  return [finding("counters-changed", headline, `One against one, ${turned.join("; ")}.`, { advice })];
}

const pairOf = ({ unit, enemy }: Row): string => JSON.stringify([unit, enemy]);

/**
 * Tells whether new rules turn over a duel that the designer means. A type that is far too strong also beats its
 * counter, and no fair table keeps that. So a duel isn't meant if it goes against the factors, or if they don't decide
 * it and one of the two beats all types, or loses to all. `levelled` has equal stats, and shows what the factors say.
 */
export function counterGuard(game: Game, rules: unknown, levelled: unknown): (changed: unknown) => boolean {
  const duelsOf = (each: unknown): Row[] =>
    (game.unitTypes?.duels?.(each) ?? []).filter(({ unit, enemy }) => unit !== enemy);
  const duels = duelsOf(rules);
  const byFactors = new Map(duelsOf(levelled).map((duel) => [pairOf(duel), duel.result]));
  const always = (result: string): Row["unit"][] =>
    [...new Set(duels.map(({ unit }) => unit))].filter((unit) =>
      duels.every((duel) => duel.unit !== unit || duel.result === result),
    );
  const extremes = new Set([...always("wins"), ...always("loses")]);
  const isMeant = (duel: Row): boolean => {
    const expected = byFactors.get(pairOf(duel));
    if (expected === "wins" || expected === "loses") return duel.result === expected;
    return !extremes.has(duel.unit) && !extremes.has(duel.enemy);
  };
  const meant = new Map(duels.filter(isMeant).map((duel) => [pairOf(duel), duel.result]));
  return (changed) => duelsOf(changed).some((duel) => (meant.get(pairOf(duel)) ?? duel.result) !== duel.result);
}
