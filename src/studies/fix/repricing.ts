import type { Estimate } from "../../stats/intervals.js";
import type { Appraisal, Question } from "../worth/appraise.js";
import type { Experiment } from "../worth/experiments.js";
import { USUAL_COST } from "../worth/prices.js";
import { isExcused, type TypeVerdict } from "../worth/verdicts.js";
import { type Aim, aimsOf } from "./aims.js";
import type { Levers, StatLever } from "./levers.js";
import type { CellEdit } from "./method.js";

/** A unit's strength goes with about this power of one stat, as it does with the root of hp × attack. */
const POWER = 0.45;
/** In one step, a stat changes by no more than this factor. */
const MOST_CHANGE = 4;

/** What has been done to one type. Once a stat of it has moved, no other does. */
interface Mending {
  cost?: number;
  lever?: StatLever;
  size?: number;
  /** The sizes that were found too small and too large, at its present price. */
  above: number;
  below: number;
}

const figureOf = (type: TypeVerdict, experiment: Experiment): Estimate | undefined =>
  experiment === "decks" ? type.worth : (type.tiersOff ?? type.fairCost);

/** Whether a figure is off, or so near a limit that other games might well find it so. It must differ from the ordinary. */
function isAtRisk(type: TypeVerdict, experiment: Experiment): boolean {
  const figure = figureOf(type, experiment);
  const [, weak, strong] = type.cuts[experiment];
  const ordinary = experiment === "decks" || type.tiersOff ? 0 : (type.cost ?? USUAL_COST);
  if (!figure) return false;
  const isHigh = figure.high > strong && figure.low > ordinary && 2 * figure.value > strong + ordinary;
  const isLow = figure.low < weak && figure.high < ordinary && 2 * figure.value < weak + ordinary;
  return isHigh || (isLow && !type.hasAbility);
}

/** Whether the table's changes have moved a figure of a type that was left alone. */
function hasMoved(now: TypeVerdict, first: TypeVerdict, experiment: Experiment): boolean {
  const [a, b] = [now, first].map((type) => figureOf(type, experiment));
  return !a || !b || Math.abs(a.value - b.value) > 3 * Math.sqrt(a.variance + b.variance);
}

/** How unfair a table is. A type adds to it from shortly before its limit. */
export const unfairnessOf = ({ types }: Appraisal): number =>
  types.reduce((sum, type) => sum + (isExcused(type) ? 0 : Math.max(0, type.off - 0.8) ** 2), 0);

/** Sets the prices that are off, and moves one stat of a type where no price fits. Each step takes a new appraisal. */
export class Repricing {
  /** How many changes of a stat it has considered, and how many of those would have turned a counter over. */
  readonly tried = { all: 0, turning: 0 };
  private readonly mendings = new Map<string, Mending>();

  constructor(
    private readonly original: Question,
    private readonly first: Appraisal,
    private readonly levers: ReadonlyMap<string, Levers>,
    private readonly turnsCounter: (edits: readonly CellEdit[]) => Promise<boolean>,
  ) {}

  get edits(): CellEdit[] {
    return this.original.table.types.flatMap(({ name: unit, cost: old }) => {
      const { cost = old, lever, size = NaN } = this.mendings.get(unit) ?? {};
      return [
        ...(old !== undefined && cost !== undefined && cost !== old
          ? [{ unit, stat: ["cost"], old, value: cost }]
          : []),
        ...(lever && size !== lever.size ? [lever.editTo(size)] : []),
      ];
    });
  }

  /** Takes what the games say of the table with the present `edits`. Returns whether it has changed any more. */
  async step(question: Question, appraisal: Appraisal): Promise<boolean> {
    const before = JSON.stringify(this.edits);
    const aims = aimsOf(question, appraisal, this.original.table.step);
    const isFirst = appraisal === this.first;
    const atRisk = (experiment: Experiment): TypeVerdict[] =>
      appraisal.types.filter(
        (type, i) =>
          isAtRisk(type, experiment) &&
          (this.mendings.has(type.name) ||
            isAtRisk(this.first.types[i], experiment) ||
            hasMoved(type, this.first.types[i], experiment)),
      );
    const mispriced = atRisk("armies");
    for (const type of mispriced) await this.mend(type, aims.byRatio(type, this.leversOf(type).isPriceFree));
    // A type's worth depends on all others, so it waits for the first prices.
    if (!isFirst || JSON.stringify(this.edits) === before)
      for (const type of atRisk("decks").filter((each) => !mispriced.includes(each)))
        await this.mend(type, aims.byWorth(type, this.leversOf(type).isPriceFree));
    return JSON.stringify(this.edits) !== before;
  }

  private leversOf({ name }: TypeVerdict): Levers {
    return this.levers.get(name) as Levers;
  }

  private async mend(type: TypeVerdict, { cost = type.cost, factor = NaN }: Aim): Promise<void> {
    const mending = this.mendings.get(type.name) ?? { above: 0, below: Infinity };
    this.mendings.set(type.name, mending);
    if (cost !== type.cost) Object.assign(mending, { cost, above: 0, below: Infinity });
    if (!(factor > 0) || factor === 1) return;
    const change = Math.min(MOST_CHANGE, Math.max(1 / MOST_CHANGE, factor ** (1 / POWER)));
    const moves = (mending.lever ? [mending.lever] : this.leversOf(type).stats).flatMap((lever) => {
      const now = mending.size ?? lever.size;
      const above = change > 1 ? now : mending.above;
      const below = change > 1 ? mending.below : now;
      // At least one step, and never again as far as a size that was wrong.
      const far = change > 1 ? Math.max(now * change, now + lever.step) : Math.min(now * change, now - lever.step);
      const rounded = lever.rounded(far);
      const size = rounded > above && rounded < below ? rounded : lever.rounded(Math.sqrt(above * below));
      const miss = Math.abs(Math.log(size / now / change));
      return size > above && size < below ? { lever, size, above, below, miss } : [];
    });
    for (const { miss: _, ...move } of moves.sort((a, b) => Math.round(20 * a.miss) - Math.round(20 * b.miss))) {
      const others = this.edits.filter(({ unit }) => unit !== type.name);
      this.tried.all++;
      if (await this.turnsCounter([...others, move.lever.editTo(move.size)])) this.tried.turning++;
      else return void Object.assign(mending, move);
    }
  }
}
