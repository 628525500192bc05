import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import type { Variant } from "../../config/variants.js";
import type { Job } from "../../runner/job.js";
import { judgedScore } from "../../runner/tally/measure.js";
import type { Tally } from "../../runner/tally/tally.js";
import { eloOf } from "../../stats/elo.js";
import { counted } from "../../util/text.js";
import { type FeatureVerdict, judgeOnce, trialOf } from "../balance/feature-verdicts.js";
import { jobWithout, nameOf, type Thresholds, unitFeatures } from "../balance/features.js";
import { type Climb, climb, costOfRace, distinct, MOST_CANDIDATES, type Played } from "../search/climb.js";
import type { Evaluator } from "../search/evaluator.js";
import { isFactor, type TableCell } from "./cells.js";

/** New values for some cells, by their places in the list of cells, in that order. */
export type Fix = readonly (readonly [cell: number, value: number])[];

/** The table that is to be made fair, and what may change in it. */
export interface SearchSpace {
  readonly plan: Plan;
  readonly variant: Variant;
  readonly agent: string;
  readonly cells: readonly TableCell[];
  readonly limits: Omit<Thresholds, "seatBias">;
  /** Whether these rules change who beats whom, where that must stay. */
  turnsCounter(rules: unknown): boolean;
  /** Nothing where the table would be invalid. */
  settingsWith(fix: Fix): Promise<Settings | undefined>;
}

interface Candidate {
  readonly fix: Fix;
  readonly settings: Settings;
}

/** A table counts as fair this far within the limits, as a share of them, so that fresh games will agree. */
const SAFE = 0.6;
const MOST_OUTLIERS = 6;
const MOST_ROWS = 3;
/** In Elo: what one more changed cell must gain, and what a large change of one. */
const COST_OF_A_CELL = 6;
const COST_OF_SIZE = 4;
const COST_OF_A_USELESS_TYPE = 8;
/** After this many races without a gain, the first cells have probably led into a dead end. */
const PATIENCE = 4;
/** In Elo. */
const LEAST_GAIN = 2;
/** Enough to know an excess to about 10 Elo. */
const SURE_PAIRS = 1200;

const valueIn = (fix: Fix, cell: number): number | undefined => fix.find(([changed]) => changed === cell)?.[1];

const withCell = (fix: Fix, cell: number, value: number | undefined): Fix =>
  [...fix.filter(([other]) => other !== cell), ...(value === undefined ? [] : [[cell, value] as const])].sort(
    (a, b) => a[0] - b[0],
  );

/** Races changes of cells, for the smallest that makes every type fair. */
export class CellRace {
  /** How many changes it has considered, and how many of those would have turned a counter over. */
  readonly tried = { all: 0, turning: 0 };
  private readonly features: string[];
  private end = 0;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly space: SearchSpace,
  ) {
    this.features = unitFeatures(space.plan.game, space.variant.settings, space.agent);
  }

  /** The fix, or else the fairest table that it saw. */
  async find(budget: number): Promise<Fix> {
    const { evaluator, space } = this;
    this.end = evaluator.session.played + budget;
    const untouched: Candidate = { fix: [], settings: space.variant.settings };
    const tallies = await this.measure(untouched, budget / 10);
    if (!tallies) return [];
    const verdicts = this.verdicts(tallies);
    if (verdicts.every(({ verdict, sure }) => verdict === "fair" && sure)) return [];
    if (verdicts.every(({ doubt }) => doubt?.final)) return [];
    // Most unfair tables have one number that is out of line.
    const outliers = space.cells.flatMap(({ usual }, cell) => usual.slice(0, 2).map((value): Fix => [[cell, value]]));
    // Or one type is, in several stats. Then no single cell shows a gain.
    const rows = this.rowChanges([], this.excesses(tallies), 1);
    for (const fix of distinct([...(outliers.length <= MOST_OUTLIERS ? outliers : []), ...rows])) {
      const candidate = await this.candidateOf(fix);
      if (candidate && (await this.isSurelyFair(candidate, budget / 20)))
        return (await this.shrunk(candidate, budget / 10)).fix;
    }
    return this.climbFrom({ candidate: untouched, tallies, value: this.value(tallies, untouched) }, budget);
  }

  /** Climbs until a table is fair or the budget is spent, and starts again whenever it is stuck. */
  private async climbFrom(start: Played<Candidate>, budget: number): Promise<Fix> {
    const { evaluator } = this;
    const mostPairs = Math.min(120, Math.ceil(budget / 8 / this.features.length / costOfRace(MOST_CANDIDATES)));
    const search: Climb<Candidate> = {
      jobs: (candidate) => this.jobs(candidate),
      value: (tallies, candidate) => this.value(tallies, candidate),
      // Large faults show in few games.
      pairs: ({ tallies }) => Math.min(mostPairs, Math.max(15, Math.round(5000 / this.worst(tallies)))),
      candidates: async ([{ candidate, tallies }]) => {
        const neighbours = await this.neighbours(candidate, this.excesses(tallies));
        return neighbours.length > 0 ? [candidate, ...neighbours] : [];
      },
    };
    const isFix = async ({ candidate, tallies }: Played<Candidate>): Promise<boolean> =>
      this.isFair(tallies, 1) && this.isSurelyFair(candidate, budget / 10);
    if (await isFix(start)) return [];
    let best = start;
    let idle: number;
    do {
      idle = 0;
      let record = start.value;
      for await (const leader of climb(evaluator, search, [start], this.end - evaluator.session.played)) {
        const { candidate, tallies, value } = leader;
        evaluator.session.best = `with ${counted(candidate.fix.length, "cell")} changed, the worst type is ${Math.round(this.worst(tallies))} Elo off`;
        if (await isFix(leader)) return (await this.shrunk(candidate, budget / 10)).fix;
        if (value > best.value || candidate === best.candidate) best = leader;
        idle = value > record + LEAST_GAIN ? 0 : idle + 1;
        if (idle === 0) record = value;
        if (idle > PATIENCE) break;
      }
    } while (idle > PATIENCE);
    return best.candidate.fix;
  }

  private async isSurelyFair(candidate: Candidate, mostGames: number): Promise<boolean> {
    const tallies = await this.measure(candidate, mostGames);
    return tallies !== undefined && this.isFair(tallies, SAFE);
  }

  private jobs({ settings }: Candidate): Job[] {
    const { plan, variant, agent } = this.space;
    return this.features.map((feature) => jobWithout(plan, { ...variant, settings }, agent, feature));
  }

  private value(tallies: readonly Tally[], { fix }: Candidate): number {
    const excesses = this.excesses(tallies);
    const spread = (excesses.reduce((sum, excess) => sum + Math.abs(excess) ** 3, 0) / excesses.length) ** (1 / 3);
    const useless = this.verdicts(tallies).filter(({ verdict }) => verdict === "useless").length;
    const { cells } = this.space;
    const size = fix.reduce((sum, [cell, value]) => sum + Math.abs(value - cells[cell].old) / cells[cell].scale, 0);
    return -spread - COST_OF_A_USELESS_TYPE * useless - COST_OF_A_CELL * Math.sqrt(fix.length) - COST_OF_SIZE * size;
  }

  private worst(tallies: readonly Tally[]): number {
    return Math.max(...this.excesses(tallies).map(Math.abs));
  }

  /** For each type: how many Elo more it is missed than the others. */
  private excesses(tallies: readonly Tally[]): number[] {
    const costs = tallies.map((tally) => -eloOf(Math.min(0.99, Math.max(0.01, judgedScore(tally).value))));
    const total = costs.reduce((sum, cost) => sum + cost, 0);
    return costs.map((cost) => cost - (total - cost) / (costs.length - 1));
  }

  private verdicts(tallies: readonly Tally[]): FeatureVerdict[] {
    const trials = this.features.map((feature, i) => trialOf(feature, tallies[i]));
    return judgeOnce(trials, this.space.limits);
  }

  private isFair(tallies: readonly Tally[], share: number): boolean {
    const { strong, weak } = this.space.limits;
    return (
      this.excesses(tallies).every((excess) => excess < share * strong && excess > -share * weak) &&
      this.verdicts(tallies).every(({ verdict, doubt }) => verdict !== "useless" && !doubt)
    );
  }

  /** Nothing once the budget is spent. */
  private async measure(candidate: Candidate, mostGames: number): Promise<readonly Tally[] | undefined> {
    const games = Math.min(mostGames, this.end - this.evaluator.session.played);
    const pairs = Math.min(SURE_PAIRS, Math.floor(games / 2 / this.features.length));
    return pairs > 0 ? this.evaluator.playAll(this.jobs(candidate), pairs) : undefined;
  }

  private async candidateOf(fix: Fix): Promise<Candidate | undefined> {
    const settings = await this.space.settingsWith(fix);
    if (!settings) return undefined;
    const isTurning = this.space.turnsCounter(settings.rules);
    this.tried.all++;
    this.tried.turning += Number(isTurning);
    return isTurning ? undefined : { fix, settings };
  }

  private excessOf(unit: string | undefined, excesses: readonly number[]): number {
    return excesses[this.features.findIndex((feature) => nameOf(feature) === unit)] ?? 0;
  }

  /** For the types that are furthest off: all the stats of one go this share of the way to the middle of their columns. */
  private rowChanges(fix: Fix, excesses: readonly number[], share: number): Fix[] {
    const { cells } = this.space;
    const offOf = (unit: string): number => Math.abs(this.excessOf(unit, excesses));
    const units = distinct(cells.map(({ unit }) => unit)).sort((a, b) => offOf(b) - offOf(a));
    const changes = units.map((unit) =>
      cells.reduce((sum, each, cell) => {
        if (each.unit !== unit || isFactor(each)) return sum;
        const now = valueIn(fix, cell) ?? each.old;
        const aim = now + share * (each.middle - now);
        const value = each.values.reduce((a, b) => (Math.abs(b - aim) < Math.abs(a - aim) ? b : a), now);
        return withCell(sum, cell, value === each.old ? undefined : value);
      }, fix),
    );
    return distinct([fix, ...changes]).slice(1, 1 + MOST_ROWS);
  }

  /** Changes of a whole type, and of one cell: mostly those that weaken a strong type or strengthen a weak one. */
  private async neighbours({ fix }: Candidate, excesses: readonly number[]): Promise<Candidate[]> {
    const { cells } = this.space;
    const excessOf = (unit: string | undefined): number => this.excessOf(unit, excesses);
    const steps = cells.flatMap(({ unit, stat, old, values, usual }, cell) => {
      const now = valueIn(fix, cell) ?? old;
      const pull = stat.length > 1 ? (excessOf(stat[1]) - excessOf(unit)) / 2 : -excessOf(unit);
      return values
        .filter((value) => value !== now)
        .map((value) => {
          const lean = Math.sign(value - now) * pull;
          const weight =
            (Math.max(lean, 0) + 20) * (value === old ? 4 : usual.includes(value) ? 4 : 1) * (now === old ? 1 : 2);
          // The smallest of these keys are a sample in proportion to their weights.
          return {
            fix: withCell(fix, cell, value === old ? undefined : value),
            key: -Math.log(1 - this.evaluator.rng.next()) / weight,
          };
        });
    });
    const found: Candidate[] = [];
    const rows = [1, 0.5].flatMap((share) => this.rowChanges(fix, excesses, share));
    for (const changed of distinct([...rows, ...steps.sort((a, b) => a.key - b.key).map((each) => each.fix)])) {
      if (found.length === MOST_CANDIDATES - 1) break;
      const candidate = await this.candidateOf(changed);
      if (candidate) found.push(candidate);
    }
    return found;
  }

  /** Takes back each cell, or as much of its change as the table can do without. */
  private async shrunk(fair: Candidate, mostGames: number): Promise<Candidate> {
    let kept = fair;
    const tryWith = async (cell: number, value: number | undefined): Promise<boolean> => {
      const candidate = await this.candidateOf(withCell(kept.fix, cell, value));
      if (!candidate || !(await this.isSurelyFair(candidate, mostGames))) return false;
      kept = candidate;
      return true;
    };
    for (const [cell] of fair.fix) if (kept.fix.length > 1) await tryWith(cell, undefined);
    for (const [cell, value] of kept.fix) {
      const { old, values } = this.space.cells[cell];
      const between = values
        .filter((each) => (each - old) * (each - value) < 0)
        .sort((a, b) => Math.abs(a - old) - Math.abs(b - old));
      for (const nearer of between) if (await tryWith(cell, nearer)) break;
    }
    return kept;
  }
}
