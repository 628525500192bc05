import { type Change, changed } from "../../config/changes.js";
import type { Plan } from "../../config/plan.js";
import type { TuneConfig } from "../../config/schema/tune.js";
import type { Checked } from "../../config/schema/validate.js";
import type { Settings } from "../../config/settings.js";
import type { Variant } from "../../config/variants.js";
import type { Problem } from "../../contract/game.js";
import { Stream } from "../../contract/rng.js";
import { setsCommand } from "../../match/arguments.js";
import { type Point, randomPoint } from "../../stats/optimiser/space.js";
import { RecentCache } from "../../util/memo.js";
import { SEARCH_STREAM } from "../search/evaluator.js";
import type { Goal } from "./goal.js";
import { changeOf, type Parameter, parameterOf, everyPath } from "./parameters.js";

/** Turns the optimiser's points into the config's variants with the tuned values set. */
export class Tuning {
  private readonly known = new RecentCache<Promise<Variant[] | undefined>>(512);

  private constructor(
    private readonly plan: Plan,
    readonly parameters: readonly Parameter[],
    private readonly goal: Pick<Goal, "admits">,
  ) {}

  /** Also returns a valid point; a config that has none is refused. */
  static async open(
    plan: Plan,
    { parameters }: TuneConfig,
    goal: Pick<Goal, "admits">,
  ): Promise<{ tuning: Tuning; valid: Point }> {
    const dimensions = await Promise.all(
      everyPath(plan, parameters).map(([dotted, config]) => parameterOf(plan, dotted, config)),
    );
    const tuning = new Tuning(plan, dimensions, goal);
    plan.source.refuse(tuning.clashes());
    await tuning.findPlugins();
    const rng = new Stream(plan.config.seed, 1, SEARCH_STREAM);
    for (let tries = 0; ; tries++) {
      const point = randomPoint(dimensions, rng);
      if (await tuning.variantsAt(point)) return { tuning, valid: point };
      if (tries < 500) continue;
      const checked = await Promise.all(plan.variants.map(({ settings }) => tuning.applied(point, settings)));
      plan.source.refuse(checked.flatMap(({ problems }) => problems));
      const message =
        "they change which types are balanced, or how those are judged; give the config a value for each first";
      plan.source.refuse([{ path: ["tune", "parameters"], message }]);
    }
  }

  valuesAt(point: Point): Record<string, unknown> {
    return Object.fromEntries(this.parameters.map(({ dotted, valueAt }, d) => [dotted, valueAt(point[d])]));
  }

  applied(point: Point, { rules, agents, randomOpening }: Settings): Promise<Checked<Settings>> {
    const changes = Object.entries(this.valuesAt(point)).map(([dotted, value]) => changeOf(dotted, value));
    return changed(this.plan.resolver, { rules, agents, randomOpening }, changes);
  }

  /** Nothing where the point makes any variant invalid, or the goal can't judge it. */
  variantsAt(point: Point): Promise<Variant[] | undefined> {
    return this.known.get(point.join(), async () => {
      const variants: Variant[] = [];
      for (const variant of this.plan.variants) {
        const { value: settings } = await this.applied(point, variant.settings);
        if (!settings) return undefined;
        variants.push({ ...variant, settings });
      }
      return this.goal.admits?.(variants) === false ? undefined : variants;
    });
  }

  /** A choice may name a module or make another command, and those must be known before the first game. */
  private async findPlugins(): Promise<void> {
    const lists = this.parameters.flatMap(({ dotted, choices, valueAt }) =>
      choices ? [Array.from({ length: choices }, (_, i) => changeOf(dotted, valueAt(i)))] : [],
    );
    const commands = lists
      .filter(([{ dotted }]) => setsCommand(dotted))
      .reduce<Change[][]>((sets, list) => sets.flatMap((set) => list.map((change) => [...set, change])), [[]]);
    for (const { settings } of this.plan.variants)
      for (const changes of [...lists.flat().map((change) => [change]), ...commands])
        if (changes.length > 0) await changed(this.plan.resolver, settings, changes);
  }

  /** A variant that sets a tuned value would undo it in tuned.json. */
  private clashes(): Problem[] {
    const { variants = {}, sweep = {} } = this.plan.config;
    const set = [...Object.values(variants).flatMap((changes) => Object.keys(changes)), ...Object.keys(sweep)];
    return this.parameters.flatMap(({ dotted }) => {
      const other = set.find((path) => `${dotted}.`.startsWith(`${path}.`) || path.startsWith(`${dotted}.`));
      return other ? { path: ["tune", "parameters", dotted], message: `a variant or the sweep sets ${other} too` } : [];
    });
  }
}
