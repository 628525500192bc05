import type { Plan } from "../../config/plan.js";
import type { State } from "../../contract/state.js";
import type { Edit, editor } from "../../games/lanes/tools/editor.js";
import type { Line } from "../../games/lanes/tools/tricks.js";
import { opened } from "../../match/opened.js";
import type { AgentSpec } from "../../match/spec.js";
import { inPercent } from "../../output/words.js";
import type { Job } from "../../runner/job.js";
import { counted } from "../../util/text.js";
import { Hunt, scriptOf } from "../exploit/hunt.js";
import { type Place, Arena, scoreIn } from "../search/arena.js";
import { type Parts, pruned, climb, distinct, type Climb } from "../search/climb.js";
import { type Named, type Stage, placeAgainst, meeting } from "../search/subject.js";

export type Edits = readonly Edit[];

export interface Opponent {
  readonly named: Named;
  /** The improved agent's, against it. */
  readonly place: Place;
}

/** What the agent is improved for. */
export interface Brief {
  readonly plan: Plan;
  readonly stage: Stage;
  readonly agent: string;
  readonly editor: typeof editor;
  readonly opponents: readonly Opponent[];
  readonly keep: readonly string[];
  readonly withTricks: boolean;
}

interface Champion {
  readonly edits: Edits;
  readonly value: number;
  /** The known tricks, those that do best against it first. */
  readonly tricks: readonly Line[];
}

const MOST_EDITS = 15;
/** An edit that gains less than this isn't worth building. */
const COST_OF_AN_EDIT = 0.003;
const ABOUT_EVEN = 0.5;
/** As shares of the budget for all bouts. */
const COSTS = { climb: 0.085, blur: 0.01, hunt: 0.04, trial: 0.005 };
const COST_OF_A_BOUT = COSTS.climb + COSTS.blur + COSTS.hunt + 2 * COSTS.trial;
const MOST_BOUTS = 12;
const MOST_BLURS = 5;
/** How steeply the worst trick counts more than the others, for each unit of score. */
const WORRY = 12;

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Searches for the edits that make an agent stronger, and harder to trick. */
export class Workshop {
  /** All that were found, the latest first, and those of them that a candidate meets. */
  private archive: Line[] = [];
  private tricks: Line[] = [];
  /** Against each opponent: the promise below which safety from tricks is bought too dearly. */
  private floors: number[] = [];
  /** The slots whose worth the tricks at hand don't show. */
  private readonly veiling: readonly string[];
  private readonly start: State;

  constructor(
    private readonly arena: Arena,
    private readonly brief: Brief,
  ) {
    const { plan, stage, agent, editor, withTricks } = brief;
    const { loadout } = stage.settings.agents[agent];
    this.veiling = withTricks ? editor.randomise(this.edited([])).map(({ slot }) => slot) : [];
    this.start = opened(plan.game, stage.settings.rules, [loadout, loadout]);
  }

  edited(edits: Edits): AgentSpec {
    const { editor, stage, agent } = this.brief;
    return edits.length === 0 ? stage.settings.agents[agent] : editor.apply(stage.settings.agents[agent], edits);
  }

  hunt(edits: Edits): Hunt {
    const { plan, stage, agent } = this.brief;
    return new Hunt(this.arena, plan, stage, [agent, this.edited(edits)]);
  }

  /** A trick as one more opponent. */
  opponentOf(line: Line, name: string): Opponent {
    const { plan, agent } = this.brief;
    return { named: [name, scriptOf(line, this.hunt([]).loadout)], place: placeAgainst(plan, agent) };
  }

  jobs(edits: Edits, opponents: readonly Opponent[]): Job[] {
    const { plan, stage, agent } = this.brief;
    const own: Named = [agent, this.edited(edits)];
    return opponents.map(({ named, place }) => meeting(plan, stage, own, named, place));
  }

  /** The edits that earn their place, the most valuable first. */
  async search(budget: number): Promise<Edits> {
    const { arena } = this;
    const found = await (this.brief.withTricks ? this.spar(0.86 * budget) : this.strengthen(0.82 * budget));
    const parts: Parts<Edits> = { count: ({ length }) => length, without: (edits, at) => this.without(edits, at) };
    const share = (this.brief.withTricks ? 0.07 : 0.09) * budget;
    const kept = await pruned(arena, this.quest(), parts, found, share);
    // An edit that only undid another one is idle once that has gone.
    const idle: Parts<Edits> = {
      ...parts,
      isSame: (all, less) => all.every(({ sketch }, i) => sketch === less[i].sketch),
    };
    return this.ranked(await pruned(arena, this.quest(), idle, kept, 0.1 * share), 0.9 * share);
  }

  /** A climb can end on a low hill, so two short ones pick the hill. */
  private async strengthen(budget: number): Promise<Edits> {
    const hills: Edits[] = [];
    for (let i = 0; i < 2; i++) hills.push(await climb(this.arena, this.quest(), [[]], 0.15 * budget, 18));
    return climb(this.arena, this.quest(), hills, 0.7 * budget, 50);
  }

  /**
   * An edit may merely dodge the tricks at hand, and climbing on from it makes that worse. So each bout starts anew,
   * and its agent replaces the champion only if it is still better after a new search for tricks.
   */
  private async spar(budget: number): Promise<Edits> {
    const { session } = this.arena;
    const end = session.played + budget;
    let champion = await this.judged([], budget);
    for (let bout = 0; bout < MOST_BOUTS && session.played + COST_OF_A_BOUT * budget < end; bout++) {
      this.tricks = distinct([champion.tricks[0], ...this.archive]).slice(0, 2);
      const climbed = await this.underVeil(COSTS.climb * budget);
      let challenger = await this.judged(await this.blurred(climbed, COSTS.blur * budget), budget);
      // A search can miss the trick, so one that seems to win gets a second.
      if (bout > 0 && challenger.value > champion.value) challenger = await this.judged(challenger.edits, budget);
      // Whether the result beats the start is for the validation to say.
      if (bout === 0 || challenger.value > champion.value) champion = challenger;
    }
    // The first tricks show what the champion's edits are for.
    this.tricks = distinct([...champion.tricks.slice(0, 3), ...this.archive.slice(-2)]);
    return champion.edits;
  }

  /** By a search for tricks of its own, and against all that were found before. */
  private async judged(edits: Edits, budget: number): Promise<Champion> {
    const known = distinct([...this.tricks, ...this.archive]).slice(0, 8);
    this.archive = distinct([await this.hunt(edits).resume(COSTS.hunt * budget, known), ...this.archive]);
    const tricks = this.archive.map((line) => this.opponentOf(line, "a trick"));
    const strength = await this.promises(edits, this.brief.opponents, COSTS.trial * budget);
    const safety = await this.promises(edits, tricks, COSTS.trial * budget);
    if (this.floors.length === 0) this.floors = strength.map((promise) => Math.min(ABOUT_EVEN, promise));
    return {
      edits,
      value: this.worth(strength, Math.min(...safety)) - COST_OF_AN_EDIT * edits.length,
      tricks: [...safety.keys()].sort((a, b) => safety[a] - safety[b]).map((i) => this.archive[i]),
    };
  }

  /** Makes it hard to foresee, whatever that costs, and then wins its strength back. */
  private async underVeil(budget: number): Promise<Edits> {
    const { editor, keep } = this.brief;
    const veiled = (edits: Edits): Edits =>
      editor
        .randomise(this.edited(edits))
        .reduce(
          (all, { part, ...edit }) => (keep.includes(part) || !this.isChange(all, edit) ? all : [...all, edit]),
          edits,
        );
    const quest = this.quest();
    const most = MOST_EDITS - this.veiling.length;
    const climbing = {
      ...quest,
      jobs: (edits: Edits) => quest.jobs(veiled(edits)),
      vary: (edits: Edits) => this.varied(edits, most),
    };
    return veiled(await climb(this.arena, climbing, [[]], budget, 16));
  }

  /** Against each of these, from about so many games in all. */
  private async promises(edits: Edits, opponents: readonly Opponent[], games: number): Promise<number[]> {
    const pairs = Math.max(1, Math.floor(games / 2 / opponents.length));
    const [tallies] = await this.arena.play([this.jobs(edits, opponents)], pairs);
    return tallies.map((tally, i) => this.arena.promise(tally, opponents[i].place));
  }

  /** Spends whatever strength it has to spare on being less predictable. */
  private async blurred(edits: Edits, budget: number): Promise<Edits> {
    const { editor, opponents, keep } = this.brief;
    const games = budget / MOST_BLURS;
    let kept = edits;
    for (let step = 0; step < MOST_BLURS && games >= 2 * opponents.length; step++) {
      const { part, ...edit } = editor.addNoise(this.edited(kept));
      const next = [...kept.filter(({ slot }) => slot !== edit.slot), edit];
      if (keep.includes(part) || next.length > MOST_EDITS) break;
      if ((await this.promises(next, opponents, games)).some((promise, i) => promise < this.floors[i])) break;
      kept = next;
    }
    return kept;
  }

  /** Of an agent with these promises against the opponents, and this one against tricks. */
  private worth(promises: readonly number[], safety: number): number {
    const shortfall = Math.max(0, ...promises.map((promise, i) => this.floors[i] - promise));
    return 0.2 * mean(promises) + 0.8 * safety - 2 * shortfall;
  }

  private quest(): Climb<Edits> {
    const {
      arena,
      brief: { opponents },
    } = this;
    const all = [...opponents, ...this.tricks.map((line) => this.opponentOf(line, "a trick"))];
    return {
      jobs: (edits) => this.jobs(edits, all),
      value: (tallies, edits) => {
        const promises = tallies.map((tally, i) => arena.promise(tally, all[i].place));
        const againstTricks = promises.splice(opponents.length);
        const cost = COST_OF_AN_EDIT * edits.length;
        // The weakest result counts extra, so that no opponent is given up for the others.
        if (againstTricks.length === 0) return 0.7 * mean(promises) + 0.3 * Math.min(...promises) - cost;
        const safety = -Math.log(mean(againstTricks.map((promise) => Math.exp(-WORRY * promise)))) / WORRY;
        // Strength counts more here, since what is to spare of it will be spent on safety.
        return this.worth(promises, safety) + 0.5 * Math.min(...promises) - 2 * cost;
      },
      vary: (edits) => this.varied(edits, MOST_EDITS),
      report({ candidate, tallies }) {
        const score = mean(opponents.map(({ place }, i) => scoreIn(tallies[i], place).value));
        arena.session.best = `with ${counted(candidate.length, "edit")} it scores about ${inPercent(score)}`;
        return false;
      },
    };
  }

  private isChange(edits: Edits, edit: Edit): boolean {
    return JSON.stringify(this.edited([...edits, edit])) !== JSON.stringify(this.edited(edits));
  }

  /** The tricks at hand would always have it drop a veil, and only a fresh search shows what that costs. */
  private without(edits: Edits, at: number): Edits {
    return this.veiling.includes(edits[at]?.slot) ? edits : edits.toSpliced(at, 1);
  }

  private varied(edits: Edits, most: number): Edits {
    const {
      arena: { rng },
      brief: { editor, keep },
    } = this;
    const fewer = this.without(edits, rng.int(edits.length));
    if (edits.length > 0 && rng.next() < 0.08) return fewer;
    for (let tries = 0; tries < 50; tries++) {
      const { part, ...edit } = editor.propose(this.edited(edits), this.start, rng);
      const others = (edits.length < most ? edits : fewer).filter(({ slot }) => slot !== edit.slot);
      const changed = [...others, edit];
      if (
        changed.length <= most &&
        !this.veiling.includes(edit.slot) &&
        !keep.includes(part) &&
        this.isChange(others, edit)
      )
        return changed;
    }
    return edits;
  }

  /** At each step, the edit that adds most to those before it. */
  private async ranked(edits: Edits, budget: number): Promise<Edits> {
    const quest = this.quest();
    const pairs = Math.floor(budget / (edits.length * (edits.length + 1) * quest.jobs([]).length));
    const order: Edit[] = [];
    const rest = [...edits];
    while (rest.length > 1 && pairs > 0) {
      const tallies = await this.arena.play(
        rest.map((edit) => quest.jobs([...order, edit])),
        pairs,
      );
      const values = tallies.map((each) => quest.value(each, order));
      order.push(...rest.splice(values.indexOf(Math.max(...values)), 1));
    }
    return [...order, ...rest];
  }
}
