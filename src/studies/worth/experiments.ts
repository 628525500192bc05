// The two experiments: dealt armies show what a type is able to do, and dealt decks what it is good for at its price.
import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import { type Game, isPlayedWhole } from "../../contract/game.js";
import { allSeats } from "../../contract/seats.js";
import { EMPTY_ROUNDS } from "../../games/lanes/rules/deck.js";
import type { AgentSpec } from "../../match/spec.js";
import type { Guess } from "../../runner/collectors/deals.js";
import type { Job } from "../../runner/job.js";
import { judgedBy, type Measure, seatsJudgedBy } from "../../runner/tally/measure.js";
import { hasOneWinnerOfMany, seatsIn } from "../../runner/tally/places.js";
import type { Tally } from "../../runner/tally/tally.js";
import { againstMean, type Effect, effectsOf, PARTS } from "../../stats/dealt-effects.js";
import { isObject, member } from "../../util/json.js";
import { isUnit } from "../balance/features.js";
import { matchupJob } from "../search/jobs.js";
import type { DealtTable } from "./table.js";

const EXPERIMENTS = ["armies", "decks"] as const;

export type Experiment = (typeof EXPERIMENTS)[number];

export const experimentsOf = ({ hasArmies }: DealtTable): readonly Experiment[] =>
  hasArmies ? EXPERIMENTS : ["decks"];

export interface Tallies extends Readonly<Record<Experiment, Tally>> {
  /** Those that show whether the game uses its decks. */
  readonly probes?: readonly Tally[];
}

export type Measures = Readonly<Record<Experiment, Measure>>;

/** The deal takes the place of an agent's own choice of types. */
function withEveryType(game: Game, agent: AgentSpec): AgentSpec {
  const { loadout, without = [] } = agent;
  const others = isObject(loadout) && Object.entries(loadout).filter(([key]) => key !== "units");
  // The agents of a game that plays itself may be any JSON.
  if (isPlayedWhole(game)) return others ? { ...agent, loadout: Object.fromEntries(others) } : agent;
  return {
    ...agent,
    without: without.filter((feature) => !isUnit(feature)),
    ...(others && { loadout: Object.fromEntries(others) }),
  };
}

/** A warning, if the config asks for something that dealt games can't keep to. */
export function leftAside({ config, game, variants }: Plan, agent: string): string[] {
  const choosesTypes = variants.some(({ settings: { agents } }) => {
    const { loadout, without = [] } = agents[agent];
    return member(loadout, "units") !== undefined || (!isPlayedWhole(game) && without.some(isUnit));
  });
  return [
    ...(config.start === undefined
      ? []
      : ['dealt games begin at the beginning, so the verdicts on types leave "start" aside']),
    ...(choosesTypes ? [`every type is dealt, also those that ${agent}'s loadout or "without" leaves out`] : []),
  ];
}

/** The effect of a round without a unit, and then of each type, in wins or in the game's points. */
function ownEffectsIn({ deals }: Tally, experiment: Experiment, { types }: DealtTable): Effect[] {
  const none = experiment === "armies" ? EMPTY_ROUNDS : 0;
  const shares = [none, ...types.map(() => (1 - none) / types.length)];
  const zeros = shares.map(() => 0);
  return effectsOf(deals ?? { weights: zeros, guessed: zeros, misses: zeros, squares: zeros }, shares);
}

/** Where one of many seats wins and the rest are level, only 2 games in that many are decided between any two. */
function undiluted(tally: Tally): number {
  return tally.stakes === undefined && hasOneWinnerOfMany(tally) ? seatsIn(tally) / 2 : 1;
}

/** The same in score. A lead counts in proportion, so that strengths still add up as prices do. */
function effectsIn(tally: Tally, experiment: Experiment, table: DealtTable): Effect[] {
  const slope = judgedBy([tally]).slope * undiluted(tally);
  return ownEffectsIn(tally, experiment, table).map(({ value, variance }) => ({
    value: slope * value,
    variance: slope ** 2 * variance,
  }));
}

function guessFrom(earlier: Tally, experiment: Experiment, table: DealtTable): Guess {
  const measure = seatsJudgedBy([earlier]);
  return {
    seat: Math.round(PARTS * (0.5 - measure.even + measure.ofFirstSeat(earlier).value)),
    effects: ownEffectsIn(earlier, experiment, table).map(({ value }) => Math.round(PARTS * value) + 0),
  };
}

/** An agent against itself, from the beginning of the game. `earlier` games make these less noisy. Its pairs are still to be set. */
export function dealtJob(
  plan: Plan,
  { name, settings }: Variant,
  agent: string,
  table: DealtTable,
  experiment: Experiment,
  earlier: Tally,
): Job {
  const { armies: _, ...unarmed } = settings.rules;
  const own = table.hasArmies ? unarmed : settings.rules;
  const rules = experiment === "armies" ? { ...own, armies: true } : { ...own, deck: table.deck };
  const agents = { [agent]: withEveryType(plan.game, settings.agents[agent]) };
  const job = matchupJob(plan, { name, settings: { ...settings, rules, agents } }, [agent, agent]);
  return {
    ...job,
    spec: {
      ...job.spec,
      swapSeats: true,
      starts: undefined,
      ...(!table.hasArmies && { deals: allSeats(table.seats).fill(0) }),
    },
    collect: { brief: true, deals: guessFrom(earlier, experiment, table) },
  };
}

/** What a round without a unit adds, and each type. A type's strength is the difference. */
export function armyEffects(armies: Tally, table: DealtTable): { none: Effect; types: Effect[] } {
  const [none, ...types] = effectsIn(armies, "armies", table);
  return { none, types };
}

/** For each type: the score that having it adds, against having an average one. */
export const worthsIn = (decks: Tally, table: DealtTable): Effect[] =>
  againstMean(effectsIn(decks, "decks", table).slice(1));
