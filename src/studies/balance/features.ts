import { z } from "zod";
import type { Plan } from "../../config/plan.js";
import { balanceThresholds } from "../../config/schema/gate.js";
import type { Settings } from "../../config/settings.js";
import type { Variant } from "../../config/variants.js";
import type { Game, Problem } from "../../contract/game.js";
import { parsedRules } from "../../games/registry.js";
import { countStarts, evenPairs } from "../../match/start.js";
import type { Job } from "../../runner/job.js";
import type { Tally } from "../../runner/tally/tally.js";
import { isObject, type Path } from "../../util/json.js";
import { jobOf, matchupJob } from "../search/jobs.js";

/** Where one verdict of `balance` ends and the next begins. */
export interface Thresholds {
  /** A feature is useless if the score without it is this or more. */
  useless: number;
  /** A unit type is dominant if it is missed this many Elo more than the rest. */
  dominant: number;
  /** It is strong from this many more. */
  strong: number;
  /** It is weak from this many less. */
  weak: number;
  /** The seats are fair if seat 1 scores within this of 0.5. More seats may be off by the same part of their even share. */
  seatBias: number;
}

export function featuresOf(game: Game, { rules }: Settings): readonly string[] {
  return game.features?.(parsedRules(game, rules)) ?? [];
}

export const isUnit = (feature: string): boolean => feature.startsWith("unit:");

export const featureOf = (type: string): string => `unit:${type}`;

/** Those that neither its `without` nor its loadout keeps from an agent. */
export function featuresFor(game: Game, settings: Settings, agent: string): string[] {
  const { without = [], loadout } = settings.agents[agent];
  const lacked =
    isObject(loadout) && game.unitTypes?.lackedBy?.(game.loadout?.parse(loadout), parsedRules(game, settings.rules));
  const lacking = new Set([...without, ...(lacked || [])]);
  return featuresOf(game, settings).filter((feature) => !lacking.has(feature));
}

export const unitFeatures = (game: Game, settings: Settings, agent: string): string[] =>
  featuresFor(game, settings, agent).filter(isUnit);

/** For a config that asks for the balance of unit types, at `path`. */
export function balanceProblems({ game, variants }: Plan, agent: string, path: Path): Problem[] {
  if (game.units || variants.every(({ settings }) => unitFeatures(game, settings, agent).length >= 2)) return [];
  const message = `${agent} has no unit types to balance: no two of the features that it may use in ${game.name} begin with "unit:"`;
  return [{ path, message }];
}

/** An agent without a feature, against itself with it, on the same luck. Its pairs are still to be set. */
export function jobWithout(plan: Plan, variant: Variant, agent: string, feature: string): Job {
  const whole = variant.settings.agents[agent];
  const lacking = { ...whole, without: [...(whole.without ?? []), feature] };
  const job = jobOf(plan, variant, [`${agent} without ${feature}`, lacking], [agent, whole], 0);
  return { ...inBothSeats(job), collect: { ban: feature } };
}

/** With fixed seats, a score would mostly measure the seat. */
export const inBothSeats = (job: Job): Job => ({ ...job, spec: { ...job.spec, swapSeats: true } });

/** For an agent against itself, so that no other has a say. */
export const inAllSeats = (job: Job): Job => ({ ...job, spec: { ...job.spec, others: undefined } });

/** `unit:fire` is just fire; other features are in quotes. */
export const nameOf = (feature: string): string => (isUnit(feature) ? feature.slice("unit:".length) : `“${feature}”`);

export const USUAL_THRESHOLDS = z.object(balanceThresholds).parse({});

/** A few games of an agent against itself, which show how often each feature is on offer. */
export function offersJob(plan: Plan, variant: Variant, agent: string, mostGames: number): Job {
  const job = inAllSeats(matchupJob(plan, variant, [agent, agent]));
  const starts = countStarts(job.spec.starts);
  const to = evenPairs(Math.max(1, Math.min(Math.max(50, starts), Math.floor(mostGames / 2))), starts);
  return { ...job, to, collect: { offers: true } };
}

/** The share of turns in which each of these features could be used, from the tally of an `offersJob`. */
export function offeredIn(
  { offers: [turns, ...counts] = [] }: Tally,
  features: readonly string[],
): Map<string, number> {
  return new Map(features.map((feature, i) => [feature, counts[i] / turns || 0]));
}
