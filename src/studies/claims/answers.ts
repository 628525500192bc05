import { playMore } from "../../engine/answers.js";
import { gravest } from "../../engine/evidence.js";
import type { Claim, DesignClaims } from "../../games/lanes/tools/claim-types.js";
import type { Answer } from "../../output/answer.js";
import { inPoints, under, variantInWords } from "../../output/words.js";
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
    .map(({ effect, opponent }) => `${inPoints(effect.value)} against ${opponent}`);
  return all.length > 0 ? `${all[0].trial.advice} That gains about ${listOf(gains)}.` : undefined;
}

function claimAnswer(tested: Tested): Answer {
  const { claim, number, verdict, reason, doubt, gamesNeeded = 0, byOpponent } = tested;
  const against = (kind: ClaimVerdict): string =>
    listOf([...byOpponent].filter(([, each]) => each.verdict === kind).map(([name]) => name));
  const isPartly = verdict === "inconclusive" && against("refuted") !== "";
  const holds = {
    supported: "holds",
    refuted: "doesn't hold",
    depends: `holds against ${against("supported")} but not against ${against("refuted")}`,
    inconclusive: isPartly
      ? `fails against ${against("refuted")} and is open otherwise`
      : doubt
        ? `gets no verdict: ${doubt.reason}`
        : "is still open",
  }[verdict];
  const mend = against("refuted") !== "" && (bestChange(tested) ?? claim.otherwise);
  const settle = verdict === "inconclusive" && (doubt?.cure ?? playMore(gamesNeeded / (claim.share ?? 1)));
  return {
    headline: under(tested.variant, `Claim ${number}, that ${claim.gist}, ${holds}.`),
    advice: [mend, settle].filter(Boolean).join(" ") || null,
    evidence: reason,
    sure: verdict !== "inconclusive" || doubt?.final === true,
  };
}

/** How another reading of the rules differs from the first. */
function readingAnswer(own: readonly Tested[], first: readonly Tested[], meaning?: string): Answer {
  const [{ variant }] = own;
  const numbers = (kind: ClaimVerdict): string[] =>
    own.filter(({ verdict }) => verdict === kind).map(({ number }) => String(number));
  const words = {
    supported: ["holds", "hold"],
    refuted: ["fails", "fail"],
    depends: ["depends on the opponent", "depend on the opponent"],
    inconclusive: ["is open", "are open"],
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
  const more =
    open.length > 0 &&
    playMore(Math.max(200, ...open.map(({ gamesNeeded = 0, claim }) => gamesNeeded / (claim.share ?? 1))));
  const doubt = gravest(own.map((tested) => tested.doubt));
  return {
    headline: `Under “${variantInWords(variant)}”, claim ${parts.join("; ")}.`,
    advice: [...mends, more].filter(Boolean).join(" ") || null,
    evidence: [
      meaning && `In this reading, ${meaning}.`,
      doubt && `Some get no verdict because ${doubt.reason}.`,
      "claims.csv has the figures.",
    ]
      .filter(Boolean)
      .join(" "),
    sure: open.length === 0,
  };
}

/** Each claim under the first variant, failures first, and then a line for each other variant. */
export function claimsAnswers(
  [first, ...others]: readonly (readonly Tested[])[],
  readings: DesignClaims["readings"],
): Answer[] {
  const rank = ({ verdict }: Tested): number => ["refuted", "depends", "inconclusive", "supported"].indexOf(verdict);
  return [
    ...first.toSorted((a, b) => rank(a) - rank(b)).map(claimAnswer),
    ...others.map((own) => readingAnswer(own, first, member(readings, own[0].variant) as string | undefined)),
  ];
}
