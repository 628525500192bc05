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
import { MAX_DECK, USUAL_DECK } from "./limits.js";
import type { CellSet, LaneSet } from "./move.js";
import type { LanesRules } from "./schema.js";

/** How the feature of a unit type begins. */
export const UNIT = "unit:";

/** Rule sets that differ only outside the battle share its outcomes. */
const trialsByUnits = new RecentCache<Trials>(8);
const trialsOfModule = memoised<Battle, RecentCache<Trials>>(() => new RecentCache(2));

/** The rules in the form that play needs, worked out once. */
export class CompiledRules {
  readonly lanes: number;
  readonly spots: number;
  readonly rounds: number;
  readonly firstBattleRound: number;
  readonly actionPoints: number;
  readonly jumpCost: number;
  readonly convertCost: number;
  /** Type 1 is `typeNames[0]`. */
  readonly typeNames: readonly string[];
  readonly typesByName: ReadonlyMap<string, number>;
  readonly typesByFeature: ReadonlyMap<string, number>;
  readonly allLanes: LaneSet;
  readonly allCells: CellSet;
  readonly simultaneous: boolean;
  readonly alternating: boolean;
  readonly removesFallen: boolean;
  /** In thousandths, like all points and gold. */
  readonly breakthroughPoints: number;
  readonly bonusPoints: number;
  /** 0 where there is no such target. */
  readonly pointsToWin: number;
  /** Whether the battle may tell apart the cells of one gap. */
  readonly seesCells: boolean;
  /** Whether units are bought. Otherwise every cost is 0, and there is no income. */
  readonly isPriced: boolean;
  /** By type, from 1. */
  readonly costs: readonly number[];
  /** By round, from 0. */
  readonly income: readonly number[];
  /** How many types a side is dealt; 0 where both have the whole table. */
  readonly dealt: number;
  /** Whether a real battle may need luck. */
  readonly isLucky: boolean;
  /** An agent in another process is sent every legal move, so each is spelt only once. */
  readonly moveTexts = new Map<number, string>();
  private whole: { readonly deck: Deck; readonly trials: Trials } | undefined = undefined;

  constructor(readonly rules: LanesRules) {
    this.lanes = rules.lanes;
    this.spots = rules.lanes * rules.cells;
    this.rounds = rules.rounds;
    this.firstBattleRound = rules.firstBattleRound;
    this.actionPoints = rules.actionPoints;
    this.jumpCost = rules.jumpCost;
    this.convertCost = rules.convertCost;
    this.typeNames = Object.keys(rules.units);
    this.typesByName = new Map(this.typeNames.map((name, i) => [name, i + 1]));
    this.typesByFeature = new Map(this.typeNames.map((name, i) => [UNIT + name, i + 1]));
    this.allLanes = allBelow(rules.lanes);
    this.allCells = allBelow(rules.cells);
    this.simultaneous = rules.turnOrder === "simultaneous";
    this.alternating = rules.turnOrder === "alternating";
    this.removesFallen = rules.casualties === "removed";
    this.breakthroughPoints = thousandths(rules.breakthroughPoints);
    this.bonusPoints = thousandths(rules.bonusPoints);
    this.pointsToWin = thousandths(rules.pointsToWin ?? 0);
    this.seesCells = typeof rules.battle === "object";
    const costs = costsOf(rules);
    this.isPriced = costs !== undefined;
    this.costs = [0, ...(costs ?? this.typeNames.map(() => 0)).map(thousandths)];
    this.income = (incomeOf(rules) ?? []).map(thousandths);
    this.dealt = rules.deck ?? (this.typeNames.length > MAX_DECK ? USUAL_DECK : 0);
    this.isLucky = this.seesCells || blowsOf(rules).isLucky;
  }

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
