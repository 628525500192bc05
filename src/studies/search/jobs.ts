// Where seats are swapped, the agent that a search is about is named first, and so counts as having seat 0.
import { matchSpecOf } from "../../config/match-specs.js";
import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import type { Seat } from "../../contract/state.js";
import type { AgentSpec } from "../../match/spec.js";
import type { Job } from "../../runner/job.js";
import { rateOf } from "../../runner/tally/figures.js";
import type { Tally } from "../../runner/tally/tally.js";
import { type Estimate, complement } from "../../stats/intervals.js";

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

/** An agent in its seat against another, with the pairs still to be set. */
export function jobOf(plan: Plan, { name, settings }: Variant, own: NamedAgent, other: NamedAgent, seat: Seat): Job {
  const names = seat === 0 ? ([own[0], other[0]] as const) : ([other[0], own[0]] as const);
  const spec = matchSpecOf(plan, { ...settings, agents: Object.fromEntries([own, other]) }, names);
  return { spec, variant: name, from: 0, to: 0 };
}

/** A name that none of these has. */
export function freeName(wanted: string, taken: readonly string[]): string {
  return taken.includes(wanted) ? freeName(`${wanted}-2`, taken) : wanted;
}
