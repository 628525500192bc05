import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import { isLanes } from "../../games/lanes/game.js";
import { costsOf, incomeOf } from "../../games/lanes/rules/income.js";
import { USUAL_DECK } from "../../games/lanes/rules/limits.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";

export interface TypeRow {
  readonly name: string;
  /** Only where some type costs something. */
  readonly cost?: number;
  readonly tier?: number;
  /** Whether a column that is left out may reverse its verdict. */
  readonly isDoubted: boolean;
  /** Whether it has an entry in such a column, where most types have none. */
  readonly hasAbility: boolean;
}

/** A unit table whose types are judged by dealing them at random. */
export interface DealtTable {
  /** What its types are held to: their costs, their tiers, or each other. */
  readonly kind: "priced" | "tiered" | "equal";
  readonly types: readonly TypeRow[];
  /** How many types a dealt deck has. */
  readonly deck: number;
  /** The steps in which its prices go; 0 without prices. */
  readonly step: number;
  /** The gold of the first round; 0 without prices. */
  readonly firstIncome: number;
}

/** Up to this many types that are meant to be equal can be judged by forbidding each. */
const MOST_FORBIDDEN = 8;

const STEPS = [1000, 500, 100, 50, 25, 10, 5, 1, 0.5, 0.25, 0.1, 0.05, 0.01];

/** The roundest step that all prices keep to. One or two round prices don't show that no others are wanted. */
export function priceStep(costs: readonly number[]): number {
  const isShown = (step: number): boolean => step <= 1 || new Set(costs).size > 2 || 4 * step <= Math.max(...costs);
  const fits = (step: number): boolean => costs.every((cost) => Math.abs(cost / step - Math.round(cost / step)) < 1e-6);
  return STEPS.find((step) => isShown(step) && fits(step)) ?? 0.001;
}

/** Nothing where the types are judged by forbidding each, or the game has no table to deal from. */
export function dealtTableOf({ game, resolver }: Plan, settings: Settings): DealtTable | undefined {
  if (!isLanes(game)) return undefined;
  const rules = settings.rules as LanesRules;
  const names = Object.keys(rules.units);
  const bought = costsOf({ ...rules, armies: false });
  const costs = bought?.some((cost) => cost > 0) ? bought : undefined;
  const tiers = names.map((name) => rules.units[name].tier);
  const kind = costs ? "priced" : new Set(tiers.filter((tier) => tier !== undefined)).size > 1 ? "tiered" : "equal";
  const ownDeck = rules.deck !== undefined && rules.deck < names.length ? rules.deck : undefined;
  if (kind === "equal" && !bought && names.length <= MOST_FORBIDDEN && ownDeck === undefined && !rules.armies)
    return undefined;
  const { doubted, withAbility } = resolver.rules.sheetOf(settings.rules) ?? {};
  return {
    kind,
    types: names.map((name, i) => ({
      name,
      cost: costs?.[i],
      tier: tiers[i],
      isDoubted: doubted?.has(name) ?? false,
      hasAbility: withAbility?.has(name) ?? false,
    })),
    deck: ownDeck ?? Math.min(USUAL_DECK, Math.floor(names.length / 2)),
    firstIncome: incomeOf({ ...rules, armies: false })?.[0] ?? 0,
    step: costs ? priceStep(costs) : 0,
  };
}
