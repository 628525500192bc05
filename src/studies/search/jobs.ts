// Where seats are swapped, the agent that a search is about is named first, and so counts as having seat 0.
import { matchSpecOf } from "../../config/match-specs.js";
import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import type { Seat } from "../../contract/state.js";
import type { AgentSpec, Matchup } from "../../match/spec.js";
import type { Job } from "../../runner/job.js";
import { rateOf } from "../../runner/tally/figures.js";
import type { Tally } from "../../runner/tally/tally.js";
import { complement, type Estimate } from "../../stats/intervals.js";

export type NamedAgent = readonly [name: string, spec: AgentSpec];

export const opposite = (seat: Seat, swapSeats: boolean): Seat => (swapSeats || seat === 1 ? 0 : 1);

export const scoreIn = (tally: Tally, seat: Seat): Estimate =>
  seat === 0 ? rateOf(tally, "score") : complement(rateOf(tally, "score"));

/** With fixed seats, the agent sits where `matchups` puts it against that opponent, or else against its first. */
export function seatAgainst({ config, matchups }: Plan, agent: string, opponent = ""): Seat {
  const own = matchups.filter((names) => names.includes(agent));
  const met = own.filter((names) => names.includes(opponent));
  const isFirst = own.length === 0 || (met.length > 0 ? met : own).some(([first]) => first === agent);
  return config.swapSeats || isFirst ? 0 : 1;
}

/** With its pairs still to be set. */
export function matchupJob(plan: Plan, { name, settings }: Pick<Variant, "name" | "settings">, names: Matchup): Job {
  return { spec: matchSpecOf(plan, settings, names), variant: name, from: 0, to: 0 };
}

/** An agent in its seat against another. */
export function jobOf(plan: Plan, { name, settings }: Variant, own: NamedAgent, other: NamedAgent, seat: Seat): Job {
  const names: Matchup = seat === 0 ? [own[0], other[0]] : [other[0], own[0]];
  return matchupJob(
    plan,
    { name, settings: { ...settings, agents: { ...settings.agents, ...Object.fromEntries([own, other]) } } },
    names,
  );
}

/** A name that none of these has. */
export function freeName(wanted: string, taken: readonly string[]): string {
  return taken.includes(wanted) ? freeName(`${wanted}-2`, taken) : wanted;
}
