import { type Advice, cureOf, finding, moreGames, NO_ADVICE, type Rerun, sentences } from "../../engine/answers.js";
import { gamesFlags, gravest } from "../../engine/evidence.js";
import type { Claim, DesignClaims } from "../../games/lanes/tools/claim-types.js";
import type { Answer } from "../../output/answer.js";
import { under, variantInWords } from "../../output/words.js";
import { WINS } from "../../runner/tally/measure.js";
import { member } from "../../util/json.js";
import { groupsOf } from "../../util/lists.js";
import { listOf } from "../../util/text.js";
import type { ClaimVerdict, Evidence, Judgement } from "./verdicts.js";

/** One claim under one variant. */
export interface Tested extends Judgement {
  readonly claim: Claim;
  readonly number: number;
  readonly variant: string;
  readonly byOpponent: ReadonlyMap<string, Judgement>;
  readonly evidence: readonly Evidence[];
}

/** Every pair's result is kept until its variant is judged, and there are about a hundred matchups to a variant. */
export const MOST_GAMES = 400_000;

/** The advice that settles these claims, each of which had up to `games`. */
function settling(open: readonly Tested[], games: number, rerun: Rerun): Advice {
  if (open.length === 0) return NO_ADVICE;
  const needed = Math.max(...open.map(({ gamesNeeded = 0, claim }) => gamesNeeded / (claim.share ?? 1)));
  if (2 * games > MOST_GAMES) return { advice: "It lies too near a limit to settle.", next: null };
  const isUnknown = needed > MOST_GAMES || open.some(({ doubt }) => doubt);
  return moreGames(isUnknown ? Infinity : needed, games, rerun, (more) => gamesFlags(Math.min(more, MOST_GAMES)));
}

/** Of the changes that surely gain against somebody and lose against nobody, the one that gains most on average. */
function bestChange({ evidence }: Tested): string | undefined {
  const changes = groupsOf(
    evidence.filter(({ trial, doubt }) => trial.advice && !trial.aside && !doubt),
    ({ trial }) => trial.change,
  )
    .map(([, all]) => ({ all, gain: all.reduce((sum, { effect }) => sum + effect.value, 0) / all.length }))
    .filter(
      ({ all, gain }) =>
        gain > 0 && all.some(({ amongAll }) => amongAll.low > 0) && all.every(({ effect }) => effect.high > 0),
    )
    .sort((a, b) => b.gain - a.gain);
  const [{ all = [] } = {}] = changes;
  const gains = all
    .filter(({ effect }) => effect.low > 0)
    .map(({ effect, opponent, measure = WINS }) => `${measure.words.size(effect.value)} against ${opponent}`);
  return all.length > 0 ? `${all[0].trial.advice} That gains about ${listOf(gains)}.` : undefined;
}

/** It uses the words of the verdicts in claims.csv. */
function claimAnswer(tested: Tested, games: number, rerun: Rerun): Answer {
  const { claim, number, verdict, reason, doubt, byOpponent } = tested;
  const against = (kind: ClaimVerdict): string =>
    listOf([...byOpponent].filter(([, each]) => each.verdict === kind).map(([name]) => name));
  const isPartly = verdict === "inconclusive" && against("refuted") !== "";
  const holds = {
    supported: "is supported",
    refuted: "is refuted",
    depends: `depends on the opponent: supported against ${against("supported")}, refuted against ${against("refuted")}`,
    inconclusive: `is inconclusive${isPartly ? `: so far it is refuted only against ${against("refuted")}` : doubt ? `: ${doubt.reason}` : ""}`,
  }[verdict];
  const mend = against("refuted") !== "" && (bestChange(tested) ?? claim.otherwise);
  const { advice, next } =
    verdict !== "inconclusive"
      ? NO_ADVICE
      : doubt && doubt.kind !== "few"
        ? cureOf(doubt, rerun)
        : settling([tested], games, rerun);
  const headline = under(tested.variant, `Claim ${number}, that ${claim.gist}, ${holds}.`);
  const sure = verdict !== "inconclusive" || doubt?.final === true;
  return finding("claim", headline, reason, { advice: sentences(mend, advice), next, sure });
}

/** How another reading of the rules differs from the first. */
function readingAnswer(
  own: readonly Tested[],
  first: readonly Tested[],
  meaning: string | undefined,
  games: number,
  rerun: Rerun,
): Answer {
  const [{ variant }] = own;
  const numbers = (kind: ClaimVerdict): string[] =>
    own.filter(({ verdict }) => verdict === kind).map(({ number }) => String(number));
  const words = {
    supported: ["is supported", "are supported"],
    refuted: ["is refuted", "are refuted"],
    depends: ["depends on the opponent", "depend on the opponent"],
    inconclusive: ["is inconclusive", "are inconclusive"],
  };
  const parts = Object.entries(words).flatMap(([kind, [one, many]]) => {
    const some = numbers(kind as ClaimVerdict);
    return some.length > 0 ? `${listOf(some)} ${some.length > 1 ? many : one}` : [];
  });
  const open = own.filter(({ verdict, doubt }) => verdict === "inconclusive" && !doubt?.final);
  const mends = own.flatMap((tested, i) =>
    tested.verdict === "refuted" && first[i].verdict !== "refuted"
      ? (bestChange(tested) ?? tested.claim.otherwise)
      : [],
  );
  const { advice, next } = settling(open, games, rerun);
  const doubt = gravest(own.map((tested) => tested.doubt));
  const headline = `Under “${variantInWords(variant)}”, claim ${parts.join("; ")}.`;
  const reading = meaning ? `In this reading, ${meaning}. ` : "";
  const evidence = `${reading}${doubt ? `Some get no verdict because ${doubt.reason}. ` : ""}claims.csv has the figures.`;
  return finding("rules-reading", headline, evidence, {
    advice: sentences(...mends, advice),
    next,
    sure: open.length === 0,
  });
}

/** Each claim under the first variant, failures first, and then a line for each other variant. */
export function claimsAnswers(
  [first, ...others]: readonly (readonly Tested[])[],
  readings: DesignClaims["readings"],
  games: number,
  rerun: Rerun,
): Answer[] {
  const rank = ({ verdict }: Tested): number => ["refuted", "depends", "inconclusive", "supported"].indexOf(verdict);
  return [
    ...first.toSorted((a, b) => rank(a) - rank(b)).map((tested) => claimAnswer(tested, games, rerun)),
    ...others.map((own) =>
      readingAnswer(own, first, member(readings, own[0].variant) as string | undefined, games, rerun),
    ),
  ];
}
