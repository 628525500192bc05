// What a dealt type that is off should become: its price, and where that isn't enough, its strength.
import { blowsOf } from "../../games/lanes/battle/blows.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import type { Interval } from "../../stats/intervals.js";
import { median } from "../../util/lists.js";
import type { Appraisal, Question } from "../worth/appraise.js";
import { inSteps, tierTrendOf, USUAL_COST } from "../worth/prices.js";
import { costCuts, type TypeVerdict } from "../worth/verdicts.js";

export interface Aim {
  readonly cost?: number;
  /** By what one of its stats should be multiplied. */
  readonly change?: number;
}

export interface Aims {
  /** For a type whose fair cost isn't its cost. `isPriceFree` is whether its cost may change. */
  byRatio(type: TypeVerdict, isPriceFree: boolean): Aim;
  /** For one that wins too often. Worth jumps wherever a price crosses a round's income, so a price must fit its strength. */
  byWorth(type: TypeVerdict, isPriceFree: boolean): Aim;
  /** One step dearer, and as strong as that price should be. */
  atNextPrice(type: TypeVerdict): Aim;
}

/** A price fits if the fair cost is no further than this share of the way to a limit. */
const SAFE = 0.8;
/** A type that wins too often is brought to this share of the limit for its worth. */
const AIMED_WORTH = 0.6;
/** A unit's strength goes with about this power of one stat, as it does with the root of hp × attack. */
const POWER = 0.45;
/** In one step, a stat changes by no more than this factor. */
const MOST_CHANGE = 8;
/** So many types of about the wanted strength show what stats that takes. They count if the power agrees within this factor. */
const PEERS = { count: 3, within: 2.5 };

/** `step` is that of the user's own prices. */
export function aimsOf({ table, limits, variant }: Question, { types, tariff }: Appraisal, step: number): Aims {
  const trend = table.kind === "tiered" ? tierTrendOf(table)(types.map(({ strength }) => strength.value)) : undefined;
  const safeBand = (price: number): Pick<Interval, "low" | "high"> => {
    const [, weak, strong] = costCuts(table, price, limits);
    return { low: price - SAFE * (price - weak), high: price + SAFE * (strong - price) };
  };
  const fits = (price: number, fair: number): boolean =>
    price > 0 && fair >= safeBand(price).low && fair <= safeBand(price).high;
  const { units } = blowsOf(variant.settings.rules as LanesRules);
  const mights = new Map(units.map(({ name, might }) => [name, might]));
  const mightFor = ({ name, strength }: TypeVerdict, aimed: number): number =>
    Number(mights.get(name)) * (aimed / Math.max(strength.value, aimed / 10)) ** (1 / POWER);

  function changeFor(type: TypeVerdict, aimed: number): Aim {
    const distance = ({ strength }: TypeVerdict): number => Math.abs(strength.value - aimed);
    const peers = types
      .filter((other) => distance(other) < distance(type) / 2)
      .sort((a, b) => distance(a) - distance(b));
    const might = Number(mights.get(type.name));
    const byPower = mightFor(type, aimed) / might;
    const byPeers = median(peers.slice(0, PEERS.count).map((peer) => mightFor(peer, aimed))) / might;
    const agree = byPeers > 1 === byPower > 1 && Math.abs(Math.log(byPeers / byPower)) < Math.log(PEERS.within);
    const change = Math.min(MOST_CHANGE, Math.max(1 / MOST_CHANGE, agree ? byPeers : byPower));
    return aimed > 0 && change > 0 ? { change } : {};
  }

  const strengthFor = (type: TypeVerdict, price: number): Aim =>
    changeFor(type, tariff.intercept + tariff.slope * price);

  function byRatio(type: TypeVerdict, isPriceFree: boolean): Aim {
    const { cost, fairCost } = type;
    if (trend) return changeFor(type, trend[types.indexOf(type)].aim);
    if (cost === undefined || !fairCost || !isPriceFree) return strengthFor(type, cost ?? USUAL_COST);
    const nearest = inSteps(fairCost.value, step);
    if (nearest !== cost && fits(nearest, fairCost.value)) return { cost: nearest };
    // It lies between two prices. It takes the one on the side of its old price, and a stat does the rest.
    const towardsOld = cost > fairCost.value ? Math.ceil : Math.floor;
    const price = Math.max(step, inSteps(step * towardsOld(fairCost.value / step), step));
    return { cost: price, ...strengthFor(type, price) };
  }

  function byWorth(type: TypeVerdict, isPriceFree: boolean): Aim {
    const { cost, fairCost, worth, cuts } = type;
    const fair = fairCost?.value ?? 0;
    const dearer = cost === undefined ? 0 : Math.max(inSteps(cost + step, step), inSteps(fair, step));
    if (isPriceFree && fits(dearer, fair)) return { cost: dearer };
    // The limits say how much worth goes with how much strength.
    const [, , strong, dominant] = cuts.decks;
    const cheaper = fair * limits.dominantRatio ** ((AIMED_WORTH * strong - worth.value) / dominant);
    const least = cost === 0 ? 0 : safeBand(cost ?? USUAL_COST).low;
    return cheaper < fair && least < fair ? strengthFor(type, Math.max(cheaper, least)) : {};
  }

  function atNextPrice(type: TypeVerdict): Aim {
    const cost = inSteps((type.cost ?? 0) + step, step);
    return { cost, ...strengthFor(type, cost) };
  }

  return { byRatio, byWorth, atNextPrice };
}
