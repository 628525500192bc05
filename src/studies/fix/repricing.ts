import type { Estimate } from "../../stats/intervals.js";
import { groupsOf } from "../../util/lists.js";
import type { Appraisal, Question } from "../worth/appraise.js";
import type { Experiment } from "../worth/experiments.js";
import { USUAL_COST } from "../worth/prices.js";
import { openersOf, type TypeRow } from "../worth/table.js";
import { isExcused, isOff, type TypeVerdict } from "../worth/verdicts.js";
import { type Aim, type Aims, aimsOf } from "./aims.js";
import type { Levers, StatLever } from "./levers.js";
import type { CellEdit, Mender } from "./method.js";

/** Another run's figure lies this many errors to one side less than three times in a hundred. */
const MARGIN = 2.8;
/** From this share of its limit on, a worth is too near it. */
const NEARLY = 0.9;
/** Worth says little of how much is too much, so one step for its sake leaves this share of a stat. */
const MOST_WEAKENING = 0.6;

/** What has been done to one type, and to its twins. Once a stat of it has moved, no other does. */
interface Mending {
  cost?: number;
  /** Its place among the type's levers. */
  stat?: number;
  /** Whether it was weakened for winning too often, and whether that didn't help. */
  wasWeakened?: boolean;
  wasPromoted?: boolean;
  size?: number;
  /** The sizes that were found too small and too large, at its present price. */
  above: number;
  below: number;
}

type Move = Required<Pick<Mending, "stat" | "size" | "above" | "below">> & { readonly miss: number };

const figureOf = (type: TypeVerdict, experiment: Experiment): Estimate | undefined =>
  experiment === "decks" ? type.worth : (type.tiersOff ?? type.fairCost);

/** Whether a figure is off, or so near a limit that other games might well find it so. It must differ from the ordinary. */
function isAtRisk(type: TypeVerdict, experiment: Experiment): boolean {
  const figure = figureOf(type, experiment);
  const [, weak, strong] = type.cuts[experiment];
  const ordinary = experiment === "decks" || type.tiersOff ? 0 : (type.cost ?? USUAL_COST);
  if (!figure) return false;
  const reach = MARGIN * Math.sqrt(figure.variance);
  const isHigh = figure.value + reach > strong && figure.low > ordinary && 2 * figure.value > strong + ordinary;
  const isLow = figure.value - reach < weak && figure.high < ordinary && 2 * figure.value < weak + ordinary;
  return isHigh || (isLow && !type.hasAbility);
}

/** Whether the table's changes have moved a figure of a type that was left alone. */
function hasMoved(now: TypeVerdict, first: TypeVerdict, experiment: Experiment): boolean {
  const [a, b] = [now, first].map((type) => figureOf(type, experiment));
  return !a || !b || Math.abs(a.value - b.value) > 3 * Math.sqrt(a.variance + b.variance);
}

/** The size that comes nearest to a change by this factor: at least one step, and never again as far as one that was wrong. */
function moveOf(lever: StatLever, stat: number, mending: Mending, change: number): Move | undefined {
  const now = mending.size ?? lever.size;
  const above = change > 1 ? now : mending.above;
  const below = change > 1 ? mending.below : now;
  const isOpen = (size: number): boolean => size > above && size < below;
  const far = lever.rounded(
    change > 1 ? Math.max(now * change, now + lever.step) : Math.min(now * change, now - lever.step),
  );
  const size = isOpen(far) ? far : lever.rounded(Math.sqrt(above * below));
  // Of two stats that come about as near, the first is moved.
  const miss = Math.round(Math.abs(Math.log(size / now / change)) / 0.1);
  return isOpen(size) ? { stat, size, above, below, miss } : undefined;
}

/** How unfair a table is. A type adds to it from shortly before its limit. */
export const unfairnessOf = ({ types }: Appraisal): number =>
  types.reduce((sum, type) => sum + (isExcused(type) ? 0 : Math.max(0, type.off - 0.8) ** 2), 0);

/** Sets the prices that are off, and moves one stat of a type where no price fits. Each step takes a new appraisal. */
export class Repricing implements Mender {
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
      const { likeness, stats } = this.leversOf({ name: unit });
      const { cost = old, stat, size = NaN } = this.mendings.get(likeness) ?? {};
      const lever = stat === undefined ? undefined : stats[stat];
      return [
        ...(old !== undefined && cost !== undefined && cost !== old
          ? [{ unit, stat: ["cost"], old, value: cost }]
          : []),
        ...(lever && size !== lever.size ? [lever.editTo(size)] : []),
      ];
    });
  }

  get promoted(): string[] {
    return this.original.table.types.filter((type) => this.mendingOf(type)?.wasPromoted).map(({ name }) => name);
  }

  restore(name: string): void {
    this.mendings.delete(this.leversOf({ name }).likeness);
  }

  async step(question: Question, appraisal: Appraisal): Promise<boolean> {
    const before = JSON.stringify(this.edits);
    const aims = aimsOf(question, appraisal, this.original.table.step);
    const isFirst = appraisal === this.first;
    // Of twins, the one in the middle speaks for all.
    const speakers = groupsOf([...appraisal.types.keys()], (i) => this.leversOf(appraisal.types[i]).likeness).map(
      ([, twins]) => twins.sort((a, b) => appraisal.types[a].off - appraisal.types[b].off)[twins.length >> 1],
    );
    const atRisk = (experiment: Experiment): TypeVerdict[] =>
      speakers.flatMap((i) => {
        const type = appraisal.types[i];
        const old = this.first.types[i];
        const wasPushedOff = isOff(type) && hasMoved(type, old, experiment);
        const mayChange = this.mendingOf(type) !== undefined || isAtRisk(old, experiment) || wasPushedOff;
        return mayChange && isAtRisk(type, experiment) ? type : [];
      });
    const mispriced = atRisk("armies");
    for (const type of mispriced) await this.mend(type, aims.byRatio(type, this.leversOf(type).isPriceFree));
    // A type's worth depends on all others, so it waits for the first prices.
    if (!isFirst || JSON.stringify(this.edits) === before) {
      const winners = atRisk("decks").filter((type) => !mispriced.includes(type));
      const early = new Set(openersOf(question.table));
      const openers = speakers
        .map((i) => appraisal.types[i])
        .filter((type) => early.has(type.name) && this.mayRise(type));
      // They move up together, or the last one would be the only unit of round 1.
      if (openers.some((type) => winners.includes(type) && type.worth.value > NEARLY * type.cuts.decks[2]))
        for (const type of openers) await this.promote(type, aims);
      for (const type of winners) if (!openers.includes(type)) await this.curb(type, aims);
    }
    return JSON.stringify(this.edits) !== before;
  }

  private leversOf({ name }: Pick<TypeRow, "name">): Levers {
    return this.levers.get(name) as Levers;
  }

  private mendingOf(type: TypeRow): Mending | undefined {
    return this.mendings.get(this.leversOf(type).likeness);
  }

  private mayRise(type: TypeVerdict): boolean {
    const { isPriceFree, stats } = this.leversOf(type);
    return isPriceFree && type.cost !== undefined && stats.length > 0 && !this.mendingOf(type)?.wasPromoted;
  }

  /** For a type that wins too often. Where weakening doesn't help, it does so by its price. */
  private async curb(type: TypeVerdict, aims: Aims): Promise<void> {
    const usual = aims.byWorth(type, this.leversOf(type).isPriceFree);
    const isStuck = usual.cost === undefined && (this.mendingOf(type)?.wasWeakened ?? usual.change === undefined);
    if (isStuck && this.mayRise(type) && type.worth.low > type.cuts.decks[2]) return this.promote(type, aims);
    const change = usual.change && Math.max(usual.change, MOST_WEAKENING);
    (await this.mend(type, { ...usual, change })).wasWeakened = usual.cost === undefined || undefined;
  }

  private async promote(type: TypeVerdict, aims: Aims): Promise<void> {
    const mending = await this.mend(type, aims.atNextPrice(type));
    const { size, step } = this.leversOf(type).stats[mending.stat ?? 0];
    // At a higher price, it is never weaker than it was.
    Object.assign(mending, {
      wasPromoted: true,
      above: size - step,
      size: mending.size && Math.max(mending.size, size),
    });
  }

  private async mend(type: TypeVerdict, { cost = type.cost, change = 1 }: Aim): Promise<Mending> {
    const { likeness, stats } = this.leversOf(type);
    const mending = this.mendingOf(type) ?? { above: 0, below: Infinity };
    this.mendings.set(likeness, mending);
    if (cost !== type.cost) Object.assign(mending, { cost, above: 0, below: Infinity });
    if (change === 1) return mending;
    const moves = stats.flatMap((lever, stat) =>
      stat === (mending.stat ?? stat) ? (moveOf(lever, stat, mending, change) ?? []) : [],
    );
    for (const { miss: _, ...move } of moves.sort((a, b) => a.miss - b.miss)) {
      const others = this.edits.filter(({ unit }) => unit !== type.name);
      this.tried.all++;
      if (!(await this.turnsCounter([...others, stats[move.stat].editTo(move.size)])))
        return Object.assign(mending, move);
      this.tried.turning++;
    }
    return mending;
  }
}
