// A feature that seldom comes up is hardly missed on average, whatever it does when it comes.

import { type Doubt, wasBanBroken } from "../../engine/evidence.js";
import { inPercent, scoreWithInterval } from "../../output/words.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import type { Interval } from "../../stats/intervals.js";
import { counted, grouped } from "../../util/text.js";
import { nameOf } from "./features.js";

/** It takes this many games with a feature to see what it does to them. */
const FEWEST_USES = 20;
/** A feature is rare if it is used in less than this share of games. */
const RARE = 0.5;
const NEARLY_ALWAYS = 0.9;
/** The gain in score, for each game in which it is used, that makes a feature the cause. Winning an even game at once gains ½. */
const DECISIVE_GAIN = 0.25;

type Games = Pick<Tally, "pairs" | "ban">;

/** Says that a rare feature wins the games in which it is used. `score` is that without it. */
export function decisiveDoubt(feature: string, tally: Games, score: Interval): Doubt | undefined {
  const { used = 0, won = 0 } = tally.ban ?? {};
  const games = gamesOf(tally);
  if (used < FEWEST_USES || used >= RARE * games || won < NEARLY_ALWAYS * used) return undefined;
  // A move that only finishes a won game also goes with winning. But then nothing is lost without it.
  const mostGain = ((0.5 - score.low) * games) / used;
  if (mostGain < DECISIVE_GAIN && !wasBanBroken(tally)) return undefined;
  const isCause = score.high < 0.5;
  const control = wasBanBroken(tally)
    ? "The agent often had no other move, so a ban can't show that it is the cause."
    : `The score without it is ${scoreWithInterval(score)}.`;
  return {
    kind: "decisive",
    reason: `${nameOf(feature)} ${isCause ? "" : "probably "}decides the games in which it comes up`,
    evidence: `It was used in ${grouped(used)} of ${counted(games, "game")}, and its user won ${inPercent(won / used)} of those. ${control}`,
    cure: "Weaken it, unless that is meant. It is too rare to show in the averages.",
    final: isCause,
  };
}

/** A type that is seldom on offer isn't fair before it has been seen in play. */
export function unseenDoubt(feature: string, tally: Games): Doubt | undefined {
  if (!tally.ban || tally.ban.used >= FEWEST_USES) return undefined;
  return {
    kind: "few",
    reason: `${nameOf(feature)} has hardly come up`,
    evidence: `It was used in ${grouped(tally.ban.used)} of ${counted(gamesOf(tally), "game")}.`,
    cure: "Play more games, or offer it more often.",
    final: false,
  };
}
