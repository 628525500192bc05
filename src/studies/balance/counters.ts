import type { Game } from "../../contract/game.js";
import type { Row } from "../../contract/table.js";
import { finding, sentences } from "../../engine/answers.js";
import { parsedRules } from "../../games/registry.js";
import type { Answer } from "../../output/answer.js";
import { counted } from "../../util/text.js";

const MOST_TOLD = 28;

const DOES: Readonly<Record<string, string>> = {
  wins: "beats",
  loses: "loses to",
  "both fall": "falls together with",
  stalls: "stalls against",
};

const pairOf = ({ unit, enemy }: Row): string => JSON.stringify([unit, enemy]);

/** Each one-against-one result that differs under the new rules, in words. */
export function turnedDuels(game: Game, before: unknown, after: unknown): string[] {
  const [old, now] = [before, after].map((rules) => game.unitTypes?.duels?.(parsedRules(game, rules)) ?? []);
  const results = new Map(old.map((duel) => [pairOf(duel), duel.result]));
  const places = new Map(now.map((duel, i) => [pairOf(duel), i]));
  return now.flatMap(({ unit, enemy, result }, i) => {
    const was = results.get(pairOf({ unit, enemy })) ?? result;
    const isFirstOfTwo = (places.get(pairOf({ unit: enemy, enemy: unit })) ?? -1) > i;
    return was !== result && isFirstOfTwo ? `${unit} now ${DOES[String(result)]} ${enemy} (before: “${was}”)` : [];
  });
}

/** From the words of `turnedDuels`. */
export function counterAnswers(turned: readonly string[], why?: string): Answer[] {
  if (turned.length === 0) return [];
  const headline = `The new values change who beats whom, for ${counted(turned.length, "pair")} of types.`;
  const told = [
    ...turned.slice(0, MOST_TOLD),
    ...(turned.length > MOST_TOLD ? ["and so on, as duels.csv shows"] : []),
  ].join("; ");
  const advice = sentences("Check that you want that.", why);
  return [finding("counters-changed", headline, `One against one, ${told}.`, { advice })];
}

/**
 * Tells whether new rules turn over a duel that the designer means. A type that is far too strong also beats its
 * counter, and no fair table keeps that. So a duel isn't meant if it goes against the factors, or if they don't decide
 * it and one of the two beats all types, or loses to all. `levelled` has equal stats, and shows what the factors say.
 * With "by factors", no duel is meant that they don't decide.
 */
export function counterGuard(
  game: Game,
  rules: unknown,
  levelled: unknown,
  which: "all" | "by factors" = "all",
): (changed: unknown) => boolean {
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
    return which === "all" && !extremes.has(duel.unit) && !extremes.has(duel.enemy);
  };
  const meant = new Map(duels.filter(isMeant).map((duel) => [pairOf(duel), duel.result]));
  return (changed) => duelsOf(changed).some((duel) => (meant.get(pairOf(duel)) ?? duel.result) !== duel.result);
}
