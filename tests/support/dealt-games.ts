// The real appraisal and its collector, on this thread: over real games of Lanes, or over a quick game whose truth is known.
import { loadPlan } from "../../src/config/load.js";
import { Stream } from "../../src/contract/rng.js";
import { EMPTY_ROUNDS } from "../../src/games/lanes/rules/deck.js";
import { createHeartbeat } from "../../src/match/heartbeat.js";
import { Referee } from "../../src/match/referee.js";
import { deals } from "../../src/runner/collectors/deals.js";
import { matchOf } from "../../src/runner/prepare.js";
import { Scorecard } from "../../src/runner/tally/scorecard.js";
import { appraise, usualBudget } from "../../src/studies/worth/appraise.js";
import { priceAt, tariffOf, tierTrendOf } from "../../src/studies/worth/prices.js";
import { dealtTableOf } from "../../src/studies/worth/table.js";
import { USUAL_LIMITS } from "../../src/studies/worth/verdicts.js";
import { tallyOf } from "./inline.js";

const GREEDY = { greedy: { type: "greedy" } };
const usualPlan = await loadPlan({ game: "lanes", agents: GREEDY });
/** It lends the parts of a tally that only show the games to be varied. */
const varied = await tallyOf("lanes", "random", "random", 200);

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;

/** `playerOf(job)` gives a function that plays a game of that job in sight of a collector, and returns its card. */
function appraiseWith(playerOf, plan, table, rest) {
  const tallyOfJob = async (job) => {
    const play = await playerOf(job);
    const collector = deals(job.collect.deals, job.spec);
    const pairs = Array(9).fill(0);
    for (let pair = job.from; pair < job.to; pair++)
      pairs[3 * play(2 * pair, collector).result + play(2 * pair + 1, collector).result]++;
    return { ...varied, pairs, ...collector.finish().tally };
  };
  const budget = usualBudget(plan.config.games, table);
  const question = { plan, variant: plan.variants[0], agent: "greedy", table, limits: USUAL_LIMITS, budget, ...rest };
  return appraise({ playAll: (jobs) => Promise.all(jobs.map(tallyOfJob)) }, question);
}

/** With each game's `hands` and the `score` of seat 1, by experiment. */
export async function appraiseLanes(units, seed, budget) {
  const plan = await loadPlan({ game: "lanes", agents: GREEDY, rules: { units }, seed });
  const played = { armies: [], decks: [] };
  const playerOf = async ({ spec }) => {
    const match = await matchOf(spec, plan.catalog);
    const referee = new Referee(match, createHeartbeat());
    const card = new Scorecard(match);
    return (index, collector) => {
      const run = referee.begin(index);
      const hands = [0, 1].map((seat) => run.state.side(seat)).map(({ army, grid }) => army ?? grid.deck.typesIn());
      collector.begin(run.state);
      void run.playOut();
      card.take(run, index, match.seatings(index)[0]);
      collector.end(card);
      const score = card.seat === 0 ? card.result / 2 : 1 - card.result / 2;
      played[spec.rules.armies ? "armies" : "decks"].push({ hands, score });
      return card;
    };
  };
  return { ...(await appraiseWith(playerOf, plan, dealtTableOf(plan, plan.variants[0].settings), { budget })), played };
}

// In the quick game, seat 1 expects the score (1 + sin(lead)) / 2. That levels off as a real game does, and its means
// over all deals can be worked out exactly. The lead is the seat's edge, plus its units' powers, less the other's.
const SEAT_EDGE = 0.2;
/** How much each round's unit counts. These aren't the weights that the collector assumes. */
const ROUNDS = [1.3, 1.5, 1.1, 0.9, 0.8, 0.4];
/** The share of draws in an even game. */
const DRAWS = 0.15;

/** A game has a `table`, and for each type its `powers` in an army and its `values` in a deck. */
export function appraiseQuick({ table, powers, values }, seed, rest = {}) {
  const playerOf = ({ spec, from }) => {
    const isArmies = spec.rules.armies === true;
    const rng = new Stream(seed, from, Number(isArmies));
    const hands = [0, 1].map(() => Array(isArmies ? ROUNDS.length : table.deck).fill(0));
    const sides = hands.map((hand) => ({ army: isArmies ? hand : undefined, grid: { deck: { typesIn: () => hand } } }));
    const state = { side: (seat) => sides[seat] };
    const dealArmy = (hand) => {
      let power = 0;
      for (let round = 0; round < hand.length; round++) {
        hand[round] = rng.next() < EMPTY_ROUNDS ? 0 : 1 + rng.int(powers.length);
        if (hand[round] > 0) power += ROUNDS[round] * powers[hand[round] - 1];
      }
      return power;
    };
    const dealDeck = (hand) => {
      hand.fill(0);
      for (let filled = 0; filled < hand.length;) {
        const type = 1 + rng.int(values.length);
        if (!hand.includes(type)) hand[filled++] = type;
      }
      return hand.reduce((value, type) => value + values[type - 1], 0);
    };
    const deal = isArmies ? dealArmy : dealDeck;
    return (index, collector) => {
      const score = (1 + Math.sin(SEAT_EDGE + deal(hands[0]) - deal(hands[1]))) / 2;
      const drawn = DRAWS * Math.min(score, 1 - score);
      const luck = rng.next();
      const result = luck < score - drawn ? 2 : luck < score + drawn ? 1 : 0;
      const card = { seat: index % 2, result: index % 2 === 0 ? result : 2 - result };
      collector.begin(state);
      collector.end(card);
      return card;
    };
  };
  return appraiseWith(playerOf, usualPlan, table, rest);
}

const times = ([a, b], [c, d]) => [a * c - b * d, a * d + b * c];
const turn = (angle) => [Math.cos(angle), Math.sin(angle)];
const meanPoint = (points) => [0, 1].map((part) => mean(points.map((point) => point[part])));
const blend = (share, a, b) => a.map((part, i) => share * part + (1 - share) * b[i]);
/** What a side adds to its score by having the mean turn `own`, where the other has `other`. */
const gain = (own, [re, im]) => (Math.cos(SEAT_EDGE) * times(own, [re, -im])[1]) / 2;

export function trueStrengths(powers) {
  const usual = ROUNDS.map((weight) => blend(EMPTY_ROUNDS, turn(0), meanPoint(powers.map((p) => turn(weight * p)))));
  const damping = usual.map(([re, im]) => re * re + im * im);
  const ofAll = damping.reduce((product, each) => product * each);
  const effect = (power) =>
    mean(ROUNDS.map((weight, r) => (gain(turn(weight * power), usual[r]) * ofAll) / damping[r]));
  return powers.map((power) => effect(power) - effect(0));
}

function trueWorths(values, deck) {
  const ofDecksWith = values.map((own, i) => {
    // The mean turn of the hands of each size among the types seen so far, beside this one.
    const hands = Array.from({ length: deck }, () => turn(own));
    values.toSpliced(i, 1).forEach((value, seen) => {
      for (let size = Math.min(seen + 1, deck - 1); size > 0; size--)
        hands[size] = blend(size / (seen + 1), times(hands[size - 1], turn(value)), hands[size]);
    });
    return hands[deck - 1];
  });
  const usual = meanPoint(ofDecksWith);
  return ofDecksWith.map((own) => (gain(own, usual) * (values.length - 1)) / (values.length - deck));
}

/** Each type's figures after unlimited games. */
export function trueFigures({ table, powers, values }) {
  const strengths = trueStrengths(powers);
  const worths = trueWorths(values, table.deck);
  const tariff = tariffOf(table)(strengths);
  const trend = table.kind === "tiered" ? tierTrendOf(table)(strengths) : undefined;
  const exactly = (value) => ({ value, variance: 0 });
  return strengths.map((strength, i) => ({
    strength: exactly(strength),
    fairCost: exactly(priceAt(tariff, strength)),
    worth: exactly(worths[i]),
    tiersOff: trend && exactly(trend[i].off),
  }));
}
