import { memoised, RecentCache } from "../../../util/memo.js";
import { allBelow } from "../../../util/small-set.js";
import type { Battle } from "../battle/contract.js";
import { Battles } from "../battle/outcomes.js";
import { moduleOf } from "../battle/own.js";
import type { Queue } from "../battle/queue.js";
import { thousandths } from "./amounts.js";
import { emptyGrid, type Grid, queueIn, spreadIn } from "./grid.js";
import { MAX_ACTION_POINTS } from "./limits.js";
import { type CellSet, type LaneSet, MAY_CONVERT, MAY_JUMP } from "./move.js";
import type { LanesRules } from "./schema.js";

/** Rule sets that differ only outside the battle share its outcomes. */
const battlesByUnits = new RecentCache<Battles>(8);
const battlesOfModule = memoised<Battle, RecentCache<Battles>>(() => new RecentCache(2));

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
  readonly types: number;
  /** Bits for one unit of a queue. */
  readonly width: number;
  readonly allLanes: LaneSet;
  readonly allCells: CellSet;
  /** Bit 1 for type 1, and so on. */
  readonly allTypes: number;
  /** The allowance of a seat that nothing holds back. */
  readonly everything: number;
  /** The allowance that each number of action points pays for. */
  readonly affordable: readonly number[];
  readonly simultaneous: boolean;
  readonly alternating: boolean;
  readonly removesFallen: boolean;
  /** In thousandths. */
  readonly breakthroughPoints: number;
  readonly bonusPoints: number;
  /** 0 where there is no such target. */
  readonly pointsToWin: number;
  /** Whether the battle may tell apart the cells of one gap. */
  readonly seesCells: boolean;
  readonly emptyGrid: Grid;
  /** An agent in another process is sent every legal move, so each is spelt only once. */
  readonly moveTexts = new Map<number, string>();
  private fought: Battles | undefined = undefined;

  constructor(readonly rules: LanesRules) {
    this.lanes = rules.lanes;
    this.spots = rules.lanes * rules.cells;
    this.rounds = rules.rounds;
    this.firstBattleRound = rules.firstBattleRound;
    this.actionPoints = rules.actionPoints;
    this.jumpCost = rules.jumpCost;
    this.convertCost = rules.convertCost;
    this.typeNames = Object.keys(rules.units);
    this.types = this.typeNames.length;
    this.width = 32 - Math.clz32(this.types);
    this.allLanes = allBelow(rules.lanes);
    this.allCells = allBelow(rules.cells);
    const allTypes = (this.allTypes = (2 << this.types) - 2);
    this.everything = allTypes | MAY_JUMP | MAY_CONVERT;
    this.affordable = Array.from(
      { length: MAX_ACTION_POINTS + 1 },
      (_, points) =>
        allTypes | (points >= rules.jumpCost ? MAY_JUMP : 0) | (points >= rules.convertCost ? MAY_CONVERT : 0),
    );
    this.simultaneous = rules.turnOrder === "simultaneous";
    this.alternating = rules.turnOrder === "alternating";
    this.removesFallen = rules.casualties === "removed";
    this.breakthroughPoints = thousandths(rules.breakthroughPoints);
    this.bonusPoints = thousandths(rules.bonusPoints);
    this.pointsToWin = thousandths(rules.pointsToWin ?? 0);
    this.seesCells = typeof rules.battle === "object";
    this.emptyGrid = emptyGrid(rules.lanes);
  }

  /** One side of a lane, as `battles` takes it. */
  formation(grid: Grid, lane: number): Queue {
    return this.seesCells ? spreadIn(grid, lane, this.width) : queueIn(grid, lane);
  }

  /** Made on first use: checking the variants of a large sweep fights no battle. */
  get battles(): Battles {
    return this.fought ?? this.findBattles();
  }

  private findBattles(): Battles {
    const { rules, width } = this;
    // A module may look at any rule.
    const module = moduleOf(rules);
    const key = JSON.stringify(module ? rules : [rules.units, rules.bonusPer, rules.battle]);
    return (this.fought = (module ? battlesOfModule(module) : battlesByUnits).get(
      key,
      () => new Battles(rules, width),
    ));
  }
}

export const compile = memoised((rules: LanesRules) => new CompiledRules(rules));
