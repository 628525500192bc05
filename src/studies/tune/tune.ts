import { resolve } from "node:path";
import { rebased } from "../../config/paths.js";
import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import type { TuneConfig } from "../../config/tune-schema.js";
import { cellOf } from "../../config/variants.js";
import { InputError } from "../../core/errors.js";
import { Stream } from "../../core/rng.js";
import { rowsOf, type Table, tableOf } from "../../core/table.js";
import { grouped } from "../../core/text.js";
import type { Job } from "../../runner/job.js";
import { leastBudget, optimise } from "../../stats/optimiser/optimise.js";
import type { Objective, Point } from "../../stats/optimiser/space.js";
import { balanceProblems } from "../balance/features.js";
import { columnProblems } from "../columns.js";
import type { Session } from "../session.js";
import type { Study } from "../study.js";
import { tellingGames } from "../telling.js";
import { effectTables } from "./effects.js";
import type { Goal, Validation } from "./goal.js";
import { onTarget } from "./on-target.js";
import { strongest } from "./strongest.js";
import { Tuning, TUNING_STREAM } from "./tuning.js";

const VALIDATION_SHARE = 0.15;
/** Validation keeps every pair's score, and more pairs than this would sharpen nothing that matters. */
const MOST_VALIDATION_PAIRS = 250_000;

/** The search plays pairs from here on, so that a `run` of tuned.json meets none of the games that it was fitted to. */
const FIRST_PAIR = 2_000_000_000;

export interface TuneDetails {
  readonly outcome: Validation["outcome"];
  /** The value found for each parameter. */
  readonly values: Readonly<Record<string, unknown>>;
  /** Played in all. */
  readonly games: number;
}

async function goalOf(plan: Plan, { agent, against, targets = [], parameters }: TuneConfig): Promise<Goal> {
  plan.source.refuse(
    targets.flatMap((target, i) => {
      const path = ["tune", "targets", i];
      if (!("balance" in target)) return columnProblems(plan, target.column, path);
      const changesTypes = Object.keys(parameters).some(
        (dotted) => /^rules(\.[^.]+)?$/.test(dotted) && Object.hasOwn(plan.game.sheets ?? {}, dotted.slice(6)),
      );
      return changesTypes
        ? [{ path, message: "it can't balance the unit types while the whole table is a parameter" }]
        : balanceProblems(plan, path);
    }),
  );
  return agent !== undefined && against ? strongest(plan, agent, against) : onTarget(plan, targets);
}

export async function tuneStudy(plan: Plan): Promise<Study<TuneDetails>> {
  const { config, source } = plan;
  if (!config.tune)
    throw new InputError(
      source.describe({
        path: ["tune"],
        message: 'missing; expected { "parameters": { … }, … }, as in docs/tuning.md',
      }),
    );
  const { budget } = config.tune;
  const goal = await goalOf(plan, config.tune);
  const { tuning, valid } = await Tuning.open(plan, config.tune);

  const startTrials = goal.trials(plan.variants);
  const gamesPerPair = 2 * goal.probes(plan.variants).length;
  const validationPairs = Math.min(
    MOST_VALIDATION_PAIRS,
    Math.floor((VALIDATION_SHARE * budget) / (4 * startTrials.length)),
  );
  const least = Math.ceil(
    Math.max((4 * startTrials.length) / VALIDATION_SHARE, leastBudget(gamesPerPair) / (1 - VALIDATION_SHARE)),
  );
  if (budget < least)
    source.refuse([
      {
        path: ["tune", "budget"],
        message: `expected at least ${grouped(least)} games for this tuning, found ${budget}`,
      },
    ]);
  const sheets = Object.entries(plan.game.sheets ?? {}).filter(([key]) =>
    tuning.parameters.some(({ dotted }) => `${dotted}.`.startsWith(`rules.${key}.`)),
  );

  return {
    name: "tune",
    files: [
      "tuned.json",
      ...["history", "validation", "parameters", "effects", ...sheets.map(([key]) => `tuned-${key}`)].map(
        (name) => `${name}.csv`,
      ),
    ],
    async conduct(session) {
      session.expect(budget);
      const luck = new FreshPairs();
      const objective: Objective = {
        dimensions: tuning.parameters,
        targets: goal.targets,
        start: tuning.start,
        fallback: valid,
        gamesPerPair,
        isValid: async (point) => (await tuning.variantsAt(point)) !== undefined,
        measure: (groups, pairs) =>
          measure(
            session,
            goal,
            tuning,
            groups.map((points) => ({ points, ...luck.take(pairs) })),
          ),
      };
      const optimum = await optimise(
        objective,
        budget - 4 * validationPairs * startTrials.length,
        new Stream(config.seed, 0, TUNING_STREAM),
      );

      const fresh = luck.take(validationPairs);
      const tunedTrials = goal
        .trials((await tuning.variantsAt(optimum.best)) ?? [])
        .map((job) => ({ ...job, ...fresh, examples: true }));
      const tallies = await session.playAll([...startTrials.map((job) => ({ ...job, ...fresh })), ...tunedTrials]);
      const tunedTallies = tallies.splice(startTrials.length);
      const { outcome, rows, findings } = goal.judge(tallies, tunedTallies);

      const settings =
        (await tuning.applied(optimum.best, config)).value ??
        ((await tuning.variantsAt(optimum.best))?.[0].settings as Settings);
      const tuned = rebased(
        { ...config, name: `${config.name}-tuned`, ...settings },
        source.folder,
        resolve(session.out ?? "."),
      );
      const [parameters, effects] = effectTables(tuning.parameters, optimum, !goal.targets);
      const history = optimum.history.map(({ games, best, predicted }, i) => ({
        generation: i + 1,
        games,
        ...(goal.targets
          ? { predicted_distance: -optimum.landscape.aim.utility(predicted) }
          : { predicted_score: predicted[0] }),
        ...Object.fromEntries(Object.entries(tuning.valuesAt(best)).map(([dotted, value]) => [dotted, cellOf(value)])),
      }));
      const tunedSheets = sheets.map(([key, rule]) => ({ name: `tuned-${key}`, ...rule.write(settings.rules[key]) }));
      return {
        tables: [tableOf("validation", rows), parameters, effects, tableOf("history", history), ...tunedSheets],
        findings,
        warnings: [],
        display: [overview(parameters), findings.join("\n")],
        details: { outcome, values: tuning.valuesAt(optimum.best), games: session.played },
        texts: { "tuned.json": `${JSON.stringify(tuned, null, 2)}\n` },
        games: await tellingGames(
          session,
          tunedTrials.map((job, i) => ({ job, tally: tunedTallies[i] })),
        ),
      };
    },
  };
}

/** Hands out pairs that nothing has played yet. */
class FreshPairs {
  private next = FIRST_PAIR;

  take(pairs: number): Pick<Job, "from" | "to"> {
    return { from: this.next, to: (this.next += pairs) };
  }
}

async function measure(
  session: Session,
  goal: Goal,
  tuning: Tuning,
  groups: { points: readonly Point[]; from: number; to: number }[],
): ReturnType<Objective["measure"]> {
  const probes: Job[][] = [];
  for (const { points, from, to } of groups) {
    for (const point of points)
      probes.push(goal.probes((await tuning.variantsAt(point)) ?? []).map((job) => ({ ...job, from, to })));
  }
  const tallies = await session.playAll(probes.flat());
  return probes.map(({ length }, i) => {
    const figures = goal.figures(tallies.slice(i * length, (i + 1) * length));
    return { values: figures.map(({ value }) => value), variances: figures.map(({ variance }) => variance) };
  });
}

function overview(parameters: Table): Table {
  const rows = rowsOf(parameters).map(({ parameter, start, tuned, matters, good_from, good_to, good_values }) => {
    const good = good_values ?? (good_from === good_to ? `${good_from}` : `${good_from} to ${good_to}`);
    return { parameter, start: `${start ?? ""}`, tuned: `${tuned}`, matters, "about equally good": good };
  });
  return tableOf("parameters", rows);
}
