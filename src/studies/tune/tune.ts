import type { Plan } from "../../config/plan.js";
import type { BalanceTargetConfig, TuneConfig } from "../../config/schema/tune.js";
import { InputError } from "../../contract/errors.js";
import type { Problem } from "../../contract/game.js";
import { rowsOf, type Table, tableOf } from "../../contract/table.js";
import { capped, rerunOf } from "../../engine/answers.js";
import { columnProblems, targetProblems } from "../../engine/columns.js";
import { exampleGames } from "../../engine/example-games.js";
import type { Study } from "../../engine/study.js";
import { sheetsOf } from "../../games/registry.js";
import { withoutArguments } from "../../match/arguments.js";
import { countStarts, evenPairs } from "../../match/start.js";
import { collecting, type Job } from "../../runner/job.js";
import { leastBudget, optimise } from "../../stats/optimiser/optimise.js";
import type { Path } from "../../util/json.js";
import { grouped } from "../../util/text.js";
import { counterAnswers, turnedDuels } from "../balance/counters.js";
import { balanceProblems } from "../balance/features.js";
import { BY_TIERS } from "../gate/balance-limits.js";
import { Evaluator } from "../search/evaluator.js";
import { foundConfig } from "../search/found-config.js";
import { leftAside } from "../worth/experiments.js";
import { dealtTableOf } from "../worth/table.js";
import { effectTables, historyTable } from "./effects.js";
import type { TuneOutcome } from "./goal.js";
import { objectiveOf } from "./objective.js";
import { onTarget } from "./on-target.js";
import { everyPath } from "./parameters.js";
import { strongest } from "./strongest.js";
import { Tuning } from "./tuning.js";

/** Of the budget, for validation. */
const LEAST_SHARE = 0.15;
/** Validation keeps every pair's score, and more pairs than this would sharpen nothing that matters. */
const MOST_VALIDATION_PAIRS = 250_000;

/** What only a tuning's result has. */
export interface TuneDetails {
  /** What fresh games showed. A target that is unclear counts as missed. */
  readonly outcome: TuneOutcome;
  /** The value of each parameter in tuned.json. Without a gain, that is the one it had. */
  readonly values: Readonly<Record<string, unknown>>;
  /** Played in all. */
  readonly games: number;
}

const budgetFlags = (budget: number): string[] => ["--set", `tune.budget=${budget}`];

/** A tolerance that would count for none of the tables. */
function toleranceProblems(plan: Plan, target: BalanceTargetConfig, path: Path): Problem[] {
  const tables = plan.variants.map(({ settings }) => dealtTableOf(plan, settings));
  const refused = (key: keyof BalanceTargetConfig, message: string): Problem[] =>
    target[key] === undefined ? [] : [{ path: [...path, key], message }];
  if (plan.game.units) {
    const why = `this game's types are judged by their worth in a deck; use "toleranceWorth"`;
    return [...refused("tolerance", why), ...refused("toleranceRatio", why)];
  }
  if (target.toleranceWorth !== undefined)
    return refused("toleranceWorth", 'this is for a game that declares its own "units"; leave this key out');
  if (tables.every((table) => table?.kind === "tiered"))
    return [...refused("tolerance", BY_TIERS), ...refused("toleranceRatio", BY_TIERS)];
  if (tables.every(Boolean))
    return refused(
      "tolerance",
      `this table's types are dealt, and judged by fair cost ÷ cost, not in Elo; use "toleranceRatio"`,
    );
  return tables.some(Boolean)
    ? []
    : refused(
        "toleranceRatio",
        'this is for types that are dealt, and these are judged by forbidding each; use "tolerance"',
      );
}

function problemsOf(plan: Plan, { targets = [], parameters }: TuneConfig): Problem[] {
  return targets.flatMap((target, i) => {
    const path = ["tune", "targets", i];
    if (!("balance" in target)) {
      const unknown = columnProblems(plan, target, path);
      return unknown.length > 0 ? unknown : targetProblems(target, path);
    }
    const changesTypes = sheetsOf(plan.game) && "rules.units" in parameters;
    return changesTypes
      ? [{ path, message: "it can't balance the unit types while the whole table is a parameter" }]
      : [...balanceProblems(plan, target.agent, path), ...toleranceProblems(plan, target, path)];
  });
}

export async function tuneStudy(plan: Plan): Promise<Study<TuneDetails>> {
  const { config, source } = plan;
  const missing = 'missing; expected { "parameters": { … }, … }, as in docs/tuning.md';
  if (!config.tune) throw new InputError(source.describe({ path: ["tune"], message: missing }));
  const { budget, agent, against, targets = [] } = config.tune;
  const problems = problemsOf(plan, config.tune);
  source.refuse(problems);
  const paths = everyPath(plan, config.tune.parameters).map(([dotted]) => dotted);
  const goal = agent !== undefined && against ? await strongest(plan, agent, against) : onTarget(plan, targets, paths);
  const { tuning, valid } = await Tuning.open(plan, config.tune, goal);

  const startJobs = goal.validationJobs(plan.variants);
  const gamesPerPair = 2 * goal.searchJobs(plan.variants).length;
  const { shares, weights = startJobs.map(() => 1) } = goal;
  const weight = weights.reduce((sum, each) => sum + each);
  const least = Math.ceil(
    Math.max((4 * startJobs.length) / LEAST_SHARE, leastBudget(gamesPerPair) / (1 - LEAST_SHARE)),
  );
  // Where the budget is tight, the search gets what it needs first.
  const spare = Math.min((shares.start + shares.tuned) * budget, budget - leastBudget(gamesPerPair)) / (2 * weight);
  const startPairs = Math.max(
    1,
    Math.min(MOST_VALIDATION_PAIRS, Math.floor((spare * shares.start) / (shares.start + shares.tuned))),
  );
  const tunedPairs =
    shares.start === shares.tuned
      ? startPairs
      : Math.max(1, Math.min(MOST_VALIDATION_PAIRS, Math.floor(spare) - startPairs));
  const searchBudget = budget - 2 * (startPairs + tunedPairs) * weight;
  if (budget < least) {
    const message = `expected at least ${grouped(least)} games for this tuning, found ${budget}`;
    source.refuse([{ path: ["tune", "budget"], message }]);
  }
  const isTableTuned = tuning.parameters.some(({ dotted }) => `${dotted}.`.startsWith("rules.units."));
  const deals = plan.variants.some(({ settings }) => dealtTableOf(plan, settings));
  const asides = targets.flatMap((target) => (deals && "balance" in target ? leftAside(plan, target.agent) : []));
  // A target that names a column means that column, whatever the study goes by.
  const judge = agent ?? targets.find((target) => "balance" in target)?.agent;
  const sheet = isTableTuned ? sheetsOf(plan.game)?.units : undefined;

  return {
    name: "tune",
    takesWholeGames: true,
    files: [
      "tuned.json",
      "history.csv",
      "validation.csv",
      "parameters.csv",
      "effects.csv",
      ...(sheet ? ["tuned-units.csv"] : []),
    ],
    judging:
      judge === undefined
        ? undefined
        : { variants: plan.variants, selfPlay: { agent: judge, games: budget, isPooled: true } },
    async answer(session) {
      session.expect(budget);
      const evaluator = new Evaluator(session, config.seed);
      const objective = objectiveOf(evaluator, goal, tuning, valid, gamesPerPair);
      const optimum = await optimise(objective, searchBudget, evaluator.rng);

      const starts = countStarts(config.start);
      const fresh = evaluator.fresh(evenPairs(tunedPairs, starts));
      const withPairs = (jobs: readonly Job[], pairs: number): Job[] =>
        jobs.map((job, i) => ({
          ...job,
          from: fresh.from,
          to: fresh.from + evenPairs(Math.max(1, Math.floor(weights[i] * pairs)), starts),
        }));
      const variants = (await tuning.variantsAt(optimum.best)) ?? [];
      // A dealt game isn't one of the config's own, and makes no example of it.
      const tunedJobs = withPairs(goal.validationJobs(variants), tunedPairs).map((job) =>
        job.collect?.deals ? job : collecting(job, { examples: true }),
      );
      const tallies = await session.playAll([...withPairs(startJobs, startPairs), ...tunedJobs]);
      const tunedTallies = tallies.splice(startJobs.length);
      const run = { rerun: rerunOf(plan, "tune"), budget, flagsFor: budgetFlags, out: session.out };
      const search = { ...optimum, ...run, parameters: tuning.parameters, variants };
      const validation = goal.judge(tallies, tunedTallies, search);
      const { outcome, rows, answers } = validation;
      const keepsStart = outcome === "no gain";
      const values = keepsStart
        ? Object.fromEntries(tuning.parameters.map(({ dotted, start }) => [dotted, start]))
        : tuning.valuesAt(optimum.best);
      const settings = keepsStart
        ? config
        : ((await tuning.applied(optimum.best, config)).value ?? variants[0].settings);
      const turned = turnedDuels(plan.game, config.rules, settings.rules);
      const [parameters, effects] = effectTables(search, validation, !goal.targets, values);
      const tunedSheets = sheet ? [{ name: "tuned-units", ...sheet.write(settings.rules.units) }] : [];
      const validated = tableOf("validation", rows, undefined, ["target", "tolerance", "min", "max"]);
      return {
        tables: [
          validated,
          parameters,
          effects,
          historyTable(search, !goal.targets, validation.measure),
          ...tunedSheets,
        ],
        answers: capped(answers.toSpliced(1, 0, ...counterAnswers(turned)), "validation"),
        warnings: [...problems.map((problem) => source.describe(problem)), ...new Set(asides)],
        display: [overview(parameters)],
        details: { outcome, values: withoutArguments({ tune: values }).tune, games: session.played },
        texts: { "tuned.json": await foundConfig(plan, session.out, "tuned", settings) },
        games: await exampleGames(
          session,
          tunedJobs.map((job, i) => ({ job, tally: tunedTallies[i] })),
        ),
      };
    },
  };
}

function overview(parameters: Table): Table {
  const rows = rowsOf(parameters).map(({ parameter, start, tuned, matters, good_from, good_to, good_values }) => {
    const good = good_values ?? (good_from === good_to ? `${good_from}` : `${good_from} to ${good_to}`);
    return { parameter, start: `${start ?? ""}`, tuned: `${tuned ?? ""}`, matters, "about equally good": good };
  });
  return tableOf("parameters", rows);
}
