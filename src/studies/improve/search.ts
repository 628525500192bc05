import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import type { Seat, State } from "../../contract/state.js";
import { type Edit, editor } from "../../games/lanes/tools/editor.js";
import type { Line } from "../../games/lanes/tools/tricks.js";
import { opened } from "../../match/opened.js";
import type { AgentSpec } from "../../match/spec.js";
import type { Job } from "../../runner/job.js";
import { judgedBy, WINS } from "../../runner/tally/measure.js";
import { Z95 } from "../../stats/intervals.js";
import { counted } from "../../util/text.js";
import { scriptOf, TrickSearch } from "../exploit/search.js";
import { distinct } from "../search/climb.js";
import type { Evaluator } from "../search/evaluator.js";
import { type Evolution, evolve } from "../search/evolve.js";
import { jobOf, type NamedAgent, seatAgainst } from "../search/jobs.js";
import { type Parts, pruned } from "../search/prune.js";
import { roughly } from "../search/validation.js";

export type Edits = readonly Edit[];

export interface Opponent {
  readonly name: string;
  readonly spec: AgentSpec;
  /** The improved agent's, against it. */
  readonly seat: Seat;
}

/** The options of `improve`, checked and filled in. */
export interface EditOptions {
  readonly plan: Plan;
  readonly variant: Variant;
  readonly agent: string;
  readonly opponents: readonly Opponent[];
  readonly keep: readonly string[];
  readonly withTricks: boolean;
}

interface Judged {
  readonly edits: Edits;
  readonly value: number;
  /** The known tricks, those that do best against it first. */
  readonly tricks: readonly Line[];
}

const MOST_EDITS = 15;
/** An edit that gains less than this isn't worth building. */
const COST_OF_AN_EDIT = 0.003;
const ABOUT_EVEN = 0.5;
/** As shares of the budget for all attempts. */
const COSTS = { evolve: 0.085, noise: 0.01, trickSearch: 0.04, trial: 0.005 };
const COST_OF_AN_ATTEMPT = COSTS.evolve + COSTS.noise + COSTS.trickSearch + 2 * COSTS.trial;
const MOST_ATTEMPTS = 12;
const MOST_NOISE_STEPS = 5;
/** How steeply the worst trick counts more than the others, for each unit of score. */
const WORST_TRICK_WEIGHT = 12;

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Searches for the edits that make an agent stronger, and harder to trick. */
export class EditSearch {
  /** All that were found, the latest first, and those of them that a candidate meets. */
  private archive: Line[] = [];
  private tricks: Line[] = [];
  /** Against each opponent: the least smooth score that is accepted in return for safety from tricks. */
  private floors: number[] = [];
  /** The slots of the edits that hide its plans. Only a new search for tricks shows their worth. */
  private readonly hidingSlots: readonly string[];
  private readonly start: State;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly options: EditOptions,
  ) {
    const { plan, variant, agent, withTricks } = options;
    const { loadout } = variant.settings.agents[agent];
    this.hidingSlots = withTricks ? editor.randomise(this.edited([])).map(({ slot }) => slot) : [];
    this.start = opened(plan.game, variant.settings.rules, [loadout, loadout]);
  }

  edited(edits: Edits): AgentSpec {
    const { variant, agent } = this.options;
    return edits.length === 0 ? variant.settings.agents[agent] : editor.apply(variant.settings.agents[agent], edits);
  }

  trickSearch(edits: Edits): TrickSearch {
    const { plan, variant, agent } = this.options;
    return new TrickSearch(this.evaluator, plan, variant, [agent, this.edited(edits)]);
  }

  /** A trick as one more opponent. */
  opponentOf(line: Line, name: string): Opponent {
    const { plan, agent } = this.options;
    return { name, spec: scriptOf(line, this.trickSearch([]).loadout), seat: seatAgainst(plan, agent) };
  }

  jobs(edits: Edits, opponents: readonly Opponent[]): Job[] {
    const { plan, variant, agent } = this.options;
    const own: NamedAgent = [agent, this.edited(edits)];
    return opponents.map(({ name, spec, seat }) => jobOf(plan, variant, own, [name, spec], seat));
  }

  /** The edits that are worth making, the most valuable first. */
  async find(budget: number): Promise<Edits> {
    const { evaluator } = this;
    const found = await (this.options.withTricks ? this.harden(0.86 * budget) : this.strengthen(0.82 * budget));
    const parts: Parts<Edits> = { count: ({ length }) => length, without: (edits, at) => this.without(edits, at) };
    const share = (this.options.withTricks ? 0.07 : 0.09) * budget;
    const kept = await pruned(evaluator, this.evolution(), parts, found, share);
    // An edit that only undid another one does nothing once that has gone.
    const idle: Parts<Edits> = {
      ...parts,
      isSame: (all, less) => all.every(({ sketch }, i) => sketch === less[i].sketch),
    };
    return this.ranked(await pruned(evaluator, this.evolution(), idle, kept, 0.1 * share), 0.9 * share);
  }

  /** A search can end at a poor local optimum, so two short ones choose where to start. */
  private async strengthen(budget: number): Promise<Edits> {
    const restarts: Edits[] = [];
    for (let i = 0; i < 2; i++) restarts.push(await evolve(this.evaluator, this.evolution(), [[]], 0.15 * budget, 18));
    return evolve(this.evaluator, this.evolution(), restarts, 0.7 * budget, 50);
  }

  /**
   * An edit may merely dodge the tricks at hand, and going on from it makes that worse. So each attempt starts anew,
   * and its agent replaces the best so far only if it is still better after a new search for tricks.
   */
  private async harden(budget: number): Promise<Edits> {
    const { session } = this.evaluator;
    const end = session.played + budget;
    let best = await this.judged([], budget);
    for (let attempt = 0; attempt < MOST_ATTEMPTS && session.played + COST_OF_AN_ATTEMPT * budget < end; attempt++) {
      this.tricks = distinct([best.tricks[0], ...this.archive]).slice(0, 2);
      const evolved = await this.hiddenAndStrong(COSTS.evolve * budget);
      let next = await this.judged(await this.withNoise(evolved, COSTS.noise * budget), budget);
      // A search can miss the trick, so one that seems to win gets a second.
      if (attempt > 0 && next.value > best.value) next = await this.judged(next.edits, budget);
      // Whether the result beats the start is for the validation to say.
      if (attempt === 0 || next.value > best.value) best = next;
    }
    // The first tricks show what the edits are for.
    this.tricks = distinct([...best.tricks.slice(0, 3), ...this.archive.slice(-2)]);
    return best.edits;
  }

  /** Against the trick of a new search, and against all that were found before. */
  private async judged(edits: Edits, budget: number): Promise<Judged> {
    const known = distinct([...this.tricks, ...this.archive]).slice(0, 8);
    this.archive = distinct([await this.trickSearch(edits).resume(COSTS.trickSearch * budget, known), ...this.archive]);
    const tricks = this.archive.map((line) => this.opponentOf(line, "a trick"));
    const strength = await this.scores(edits, this.options.opponents, COSTS.trial * budget);
    const safety = await this.scores(edits, tricks, COSTS.trial * budget);
    if (this.floors.length === 0) this.floors = strength.map((score) => Math.min(ABOUT_EVEN, score));
    return {
      edits,
      value: this.worth(strength, Math.min(...safety)) - COST_OF_AN_EDIT * edits.length,
      tricks: [...safety.keys()].sort((a, b) => safety[a] - safety[b]).map((i) => this.archive[i]),
    };
  }

  /** Makes it hard to foresee, whatever that costs, and then wins its strength back. */
  private async hiddenAndStrong(budget: number): Promise<Edits> {
    const { keep } = this.options;
    const hidden = (edits: Edits): Edits =>
      editor
        .randomise(this.edited(edits))
        .reduce(
          (all, { part, ...edit }) => (keep.includes(part) || !this.isChange(all, edit) ? all : [...all, edit]),
          edits,
        );
    const evolution = this.evolution();
    const most = MOST_EDITS - this.hidingSlots.length;
    const whileHidden = {
      ...evolution,
      jobs: (edits: Edits) => evolution.jobs(hidden(edits)),
      mutate: (edits: Edits) => this.mutated(edits, most),
    };
    return hidden(await evolve(this.evaluator, whileHidden, [[]], budget, 16));
  }

  /** Its smooth score against each of these, from about so many games in all. */
  private async scores(edits: Edits, opponents: readonly Opponent[], games: number): Promise<number[]> {
    const pairs = Math.max(1, Math.floor(games / 2 / opponents.length));
    const tallies = await this.evaluator.playAll(this.jobs(edits, opponents), pairs);
    return tallies.map((tally, i) => this.evaluator.smoothScore(tally, opponents[i].seat));
  }

  /** Spends whatever strength it has to spare on being less predictable. */
  private async withNoise(edits: Edits, budget: number): Promise<Edits> {
    const { opponents, keep } = this.options;
    const games = budget / MOST_NOISE_STEPS;
    let kept = edits;
    for (let step = 0; step < MOST_NOISE_STEPS && games >= 2 * opponents.length; step++) {
      const { part, ...edit } = editor.addNoise(this.edited(kept));
      const next = [...kept.filter(({ slot }) => slot !== edit.slot), edit];
      if (keep.includes(part) || next.length > MOST_EDITS) break;
      if ((await this.scores(next, opponents, games)).some((score, i) => score < this.floors[i])) break;
      kept = next;
    }
    return kept;
  }

  /** Of an agent with these scores against the opponents, and this one against tricks. */
  private worth(scores: readonly number[], safety: number): number {
    const shortfall = Math.max(0, ...scores.map((score, i) => this.floors[i] - score));
    return 0.2 * mean(scores) + 0.8 * safety - 2 * shortfall;
  }

  private evolution(): Evolution<Edits> {
    const { evaluator } = this;
    const { opponents } = this.options;
    const all = [...opponents, ...this.tricks.map((line) => this.opponentOf(line, "a trick"))];
    return {
      jobs: (edits) => this.jobs(edits, all),
      value: (tallies, edits) => {
        const scores = tallies.map((tally, i) => evaluator.smoothScore(tally, all[i].seat));
        const againstTricks = scores.splice(opponents.length);
        const cost = COST_OF_AN_EDIT * edits.length;
        // The weakest result counts extra, so that no opponent is given up for the others.
        if (againstTricks.length === 0) return 0.7 * mean(scores) + 0.3 * Math.min(...scores) - cost;
        const safety =
          -Math.log(mean(againstTricks.map((score) => Math.exp(-WORST_TRICK_WEIGHT * score)))) / WORST_TRICK_WEIGHT;
        // Strength counts more here, since what is to spare of it will be spent on safety.
        return this.worth(scores, safety) + 0.5 * Math.min(...scores) - 2 * cost;
      },
      mutate: (edits) => this.mutated(edits, MOST_EDITS),
      onLeader({ candidate, tallies }) {
        const measure = judgedBy(tallies);
        const score = mean(opponents.map(({ seat }, i) => measure.of(tallies[i], Z95, seat).value));
        evaluator.session.best = `with ${counted(candidate.length, "edit")} it ${measure === WINS ? "scores" : "has a lead of"} about ${roughly(score, measure)}`;
        return false;
      },
    };
  }

  private isChange(edits: Edits, edit: Edit): boolean {
    return JSON.stringify(this.edited([...edits, edit])) !== JSON.stringify(this.edited(edits));
  }

  /** Edits that hide its plans stay: against the known tricks they would always look useless. */
  private without(edits: Edits, at: number): Edits {
    return this.hidingSlots.includes(edits[at]?.slot) ? edits : edits.toSpliced(at, 1);
  }

  private mutated(edits: Edits, most: number): Edits {
    const { rng } = this.evaluator;
    const { keep } = this.options;
    const fewer = this.without(edits, rng.int(edits.length));
    if (edits.length > 0 && rng.next() < 0.08) return fewer;
    for (let tries = 0; tries < 50; tries++) {
      const { part, ...edit } = editor.propose(this.edited(edits), this.start, rng);
      const others = (edits.length < most ? edits : fewer).filter(({ slot }) => slot !== edit.slot);
      const changed = [...others, edit];
      const isAllowed = changed.length <= most && !this.hidingSlots.includes(edit.slot) && !keep.includes(part);
      if (isAllowed && this.isChange(others, edit)) return changed;
    }
    return edits;
  }

  /** At each step, the edit that adds most to those before it. */
  private async ranked(edits: Edits, budget: number): Promise<Edits> {
    const evolution = this.evolution();
    const pairs = Math.floor(budget / (edits.length * (edits.length + 1) * evolution.jobs([]).length));
    const order: Edit[] = [];
    const rest = [...edits];
    while (rest.length > 1 && pairs > 0) {
      const jobs = rest.map((edit) => evolution.jobs([...order, edit]));
      const tallies = await this.evaluator.play(jobs, pairs);
      const values = tallies.map((each) => evolution.value(each, order));
      order.push(...rest.splice(values.indexOf(Math.max(...values)), 1));
    }
    return [...order, ...rest];
  }
}
