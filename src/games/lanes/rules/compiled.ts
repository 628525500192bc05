import { memoised, RecentCache } from "../../../util/memo.js";
import { allBelow } from "../../../util/small-set.js";
import { blowsOf } from "../battle/blows.js";
import type { Battle } from "../battle/contract.js";
import { Field } from "../battle/field.js";
import { moduleOf } from "../battle/own.js";
import { Roster } from "../battle/roster.js";
import { Trials } from "../battle/trials.js";
import { thousandths } from "./amounts.js";
import { Deck } from "./deck.js";
import { costsOf, incomeOf } from "./income.js";
import { MAX_ACTION_POINTS, MAX_DECK, USUAL_DECK } from "./limits.js";
import type { LanesRules } from "./schema.js";
import type { CellSet, LaneSet } from "./spot.js";

/** How the feature of a unit type begins. */
export const UNIT = "unit:";

/** Rule sets that differ only outside the battle share its outcomes. */
const trialsByUnits = new RecentCache<Trials>(8);
const trialsOfModule = memoised<Battle, RecentCache<Trials>>(() => new RecentCache(2));

/** The rules in the form that play needs, worked out once. */
export class CompiledRules {
  readonly lanes = this.rules.lanes;
  readonly spots = this.rules.lanes * this.rules.cells;
  readonly rounds = this.rules.rounds;
  readonly firstBattleRound = this.rules.firstBattleRound;
  readonly actionPoints = this.rules.actionPoints;
  readonly jumpCost = this.rules.jumpCost;
  /** Whether units are dealt a round at a time. No turn can then pay for a conversion. */
  readonly hasArmies = this.rules.armies === true;
  readonly convertCost = this.hasArmies ? MAX_ACTION_POINTS + 1 : this.rules.convertCost;
  /** Type 1 is `typeNames[0]`. */
  readonly typeNames: readonly string[] = Object.keys(this.rules.units);
  readonly typesByName: ReadonlyMap<string, number> = new Map(this.typeNames.map((name, i) => [name, i + 1]));
  readonly typesByFeature: ReadonlyMap<string, number> = new Map(this.typeNames.map((name, i) => [UNIT + name, i + 1]));
  readonly allLanes: LaneSet = allBelow(this.rules.lanes);
  readonly allCells: CellSet = allBelow(this.rules.cells);
  readonly simultaneous = this.rules.turnOrder === "simultaneous";
  readonly alternating = this.rules.turnOrder === "alternating";
  readonly removesFallen = this.rules.casualties === "removed";
  /** In thousandths, like all points and gold. */
  readonly breakthroughPoints = thousandths(this.rules.breakthroughPoints);
  readonly bonusPoints = thousandths(this.rules.bonusPoints);
  /** 0 where there is no such target. */
  readonly pointsToWin = thousandths(this.rules.pointsToWin ?? 0);
  /** Whether the battle may tell apart the cells of one gap. */
  readonly seesCells = typeof this.rules.battle === "object";
  /** Whether units are bought. Otherwise every cost is 0, and there is no income. */
  readonly isPriced = costsOf(this.rules) !== undefined;
  /** By type, from 1. */
  readonly costs: readonly number[] = [0, ...(costsOf(this.rules) ?? this.typeNames.map(() => 0)).map(thousandths)];
  /** By round, from 0. */
  readonly income: readonly number[] = (incomeOf(this.rules) ?? []).map(thousandths);
  /** How many types a side is dealt, or how many rounds its army has; 0 where both have the whole table. */
  readonly dealt = this.hasArmies
    ? Math.min(this.rules.rounds, MAX_DECK)
    : (this.rules.deck ?? (this.typeNames.length > MAX_DECK ? USUAL_DECK : 0));
  /** Whether a real battle may need luck. */
  readonly isLucky = this.seesCells || blowsOf(this.rules).isLucky;
  private whole: { readonly deck: Deck; readonly trials: Trials } | undefined = undefined;

  constructor(readonly rules: LanesRules) {}

  /** What both sides play with where nothing is dealt. Made on first use: checking a large sweep fights no battle. */
  get wholeTable(): { readonly deck: Deck; readonly trials: Trials } {
    return (this.whole ??= this.openWholeTable());
  }

  /** The trial battles between two decks, from the side of each. They last for one game. */
  trialsBetween(first: Deck, second: Deck): [Trials, Trials] {
    const roster = new Roster(this, first, second);
    return [new Trials(new Field(roster, 0), false), new Trials(new Field(roster, 1), false)];
  }

  private openWholeTable(): { deck: Deck; trials: Trials } {
    const { rules, isPriced } = this;
    const deck = new Deck(this, [...this.typesByName.values()]);
    const { units, bonusPer, battle, elements, damage, critFactor, cells } = rules;
    // A module may look at any rule.
    const module = moduleOf(rules);
    const key = JSON.stringify(
      module ? rules : [units, bonusPer, battle, elements, damage, critFactor, cells, isPriced],
    );
    const cache = module ? trialsOfModule(module) : trialsByUnits;
    return { deck, trials: cache.get(key, () => new Trials(new Field(new Roster(this, deck, deck), 0), true)) };
  }
}

export const compile = memoised((rules: LanesRules) => new CompiledRules(rules));
