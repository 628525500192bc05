// Simulated matchups of known strength that share their luck, and how often each verdict on them is wrong.
import { Stream } from "../../src/contract/rng.js";
import { rateOf } from "../../src/runner/tally/figures.js";
import { eloOf, scoreAt } from "../../src/stats/elo.js";
import { ratings } from "../../src/stats/ratings.js";
import { GROUPS, patternOf } from "../../src/stats/shared-luck.js";
import { judgeOnce } from "../../src/studies/balance/feature-verdicts.js";
import { USUAL_THRESHOLDS } from "../../src/studies/balance/features.js";
import { looksUpTo } from "../../src/studies/claims/looks.js";
import { isSettled, judgeAgainst, measured } from "../../src/studies/claims/verdicts.js";
import { judgeTarget } from "../../src/studies/tune/targets.js";

/** For each of these true scores, the half points of each game. In a share of the games, all have the same luck. */
function playTogether(scores, pairs, sharing, rng) {
  const results = scores.map(() => []);
  for (let game = 0; game < 2 * pairs; game++) {
    const common = rng.next() < sharing ? rng.next() : undefined;
    scores.forEach((score, i) => {
      const luck = common ?? rng.next();
      results[i].push(luck < score - 0.02 ? 2 : luck < score + 0.02 ? 1 : 0);
    });
  }
  return results;
}

function tallyOf(results) {
  const pairs = Array(GROUPS).fill(0);
  const halves = Array(GROUPS).fill(0);
  const tally = { swapSeats: true, pairs: Array(9).fill(0), groups: { pairs, halves } };
  for (let pair = 0; 2 * pair < results.length; pair++) {
    const first = results[2 * pair];
    const second = results[2 * pair + 1];
    tally.pairs[3 * first + second]++;
    pairs[pair % GROUPS]++;
    halves[pair % GROUPS] += first + second;
  }
  return tally;
}

const covers = ({ low, high }, truth) => low <= truth && truth <= high;

/** A gauntlet: the first agent meets five others. */
function ratingCovers(agent, play) {
  const truth = [60, 40, 0, -10, -30, -60];
  const encounters = play(
    truth.slice(1).map((elo) => scoreAt(truth[0] - elo)),
    200,
  ).map((results, i) => {
    const tally = tallyOf(results);
    const { value, variance } = rateOf(tally, "score");
    return {
      first: 0,
      second: i + 1,
      games: 400,
      points: 400 * value,
      variance: 400 ** 2 * variance,
      pattern: patternOf(tally.groups),
    };
  });
  return covers(ratings(truth.length, encounters)[agent], truth[agent]);
}

/** What `balance` says of types without which an agent has these scores, after 4,000 games each. */
const balanceOf = (scores, play) =>
  judgeOnce(
    play(scores, 2000).map((results, i) => ({ feature: `unit:${i}`, tally: tallyOf(results) })),
    USUAL_THRESHOLDS,
  );

/** Without one of so many equal types, Lanes' agents score about this. */
const SCORE_WITHOUT = { 3: 0.1, 5: 0.44, 7: 0.46 };

function balanceCases(count) {
  const equal = Array(count).fill(SCORE_WITHOUT[count]);
  const finds = (verdict, score) => (play) => balanceOf([score, ...equal], play)[0].verdict === verdict;
  return [
    {
      name: `${count} equal types: a sure verdict other than fair`,
      within: [0, 0.05],
      happens: (play) => balanceOf(equal, play).some(({ sure, verdict }) => sure && verdict !== "fair"),
    },
    { name: `${count} equal types: a worthless one is found`, within: [0.95, 1], happens: finds("useless", 0.56) },
    {
      name: `${count} equal types: a dominant one is found`,
      within: [0.95, 1],
      happens: finds("dominant", Math.max(0.021, scoreAt(eloOf(equal[0]) - 250))),
    },
  ];
}

/** The truth lies on the edge of the tolerance, where either verdict is as wrong as it gets. */
const targetIs = (verdict) => (play) => {
  const shown = rateOf(tallyOf(play([0.37], 3000)[0]), "score");
  return judgeTarget({ column: "score", value: 0.35 }, { shown, tolerance: 0.02, games: 6000 }).verdict === verdict;
};

/** A claim about changes with these true gains, each played until it is settled, as `claims` does. */
const claimIs = (verdict, holdsIf, gains) => (play) => {
  const [control, ...treated] = play([0.5, ...gains.map((gain) => 0.5 + gain)], 3200).map((results) =>
    Array.from({ length: results.length / 2 }, (_, pair) => (results[2 * pair] + results[2 * pair + 1]) / 4),
  );
  const evidence = treated.map((scores, i) => {
    let found;
    for (const look of looksUpTo(scores.length)) {
      const trial = { change: `change ${i}` };
      found = {
        trial,
        opponent: "other",
        ...measured(trial, control, scores.slice(0, look.pairs), look, gains.length),
      };
      if (isSettled({ holdsIf }, found, 0.1)) break;
    }
    return found;
  });
  return judgeAgainst({ holdsIf }, evidence, 0.1).verdict === verdict;
};

/** Each is something that may happen in a study, and how often it should. */
export const VERDICT_CASES = [
  {
    name: "a rating's interval holds: the agent that meets all",
    within: [0.95, 0.96],
    happens: (play) => ratingCovers(0, play),
  },
  {
    name: "a rating's interval holds: one of its opponents",
    within: [0.95, 0.96],
    happens: (play) => ratingCovers(3, play),
  },
  {
    name: "the interval of excess Elo holds",
    within: [0.95, 0.96],
    happens: (play) => covers(balanceOf([0.25, 0.3, 0.3, 0.3], play)[0].excess, eloOf(0.3) - eloOf(0.25)),
  },
  ...[3, 5, 7].flatMap(balanceCases),
  { name: "a target on its edge is met", within: [0, 0.05], happens: targetIs("met") },
  { name: "a target on its edge is missed", within: [0, 0.05], happens: targetIs("missed") },
  {
    name: "“nothing gains” is supported, though a change gains 0.02",
    within: [0, 0.05],
    happens: claimIs("supported", "none positive", [0.02, -0.1, -0.1]),
  },
  {
    name: "“nothing gains” is refuted, though nothing gains",
    within: [0, 0.05],
    happens: claimIs("refuted", "none positive", [0, 0, 0, 0]),
  },
  {
    name: "“it gains” is supported, though it gains nothing",
    within: [0, 0.05],
    happens: claimIs("supported", "positive", [0]),
  },
  {
    name: "“negligible” is supported, on the limit",
    within: [0, 0.05],
    happens: claimIs("supported", "negligible", [0.1]),
  },
];

export function rateOfCase({ happens }, sharing, trials, seed) {
  const rng = new Stream(seed);
  const play = (scores, pairs) => playTogether(scores, pairs, sharing, rng);
  return Array.from({ length: trials }, () => happens(play)).filter(Boolean).length / trials;
}
