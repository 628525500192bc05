import type { Plan } from "../../config/plan.js";
import type { TuneConfig } from "../../config/schema/tune.js";
import type { Settings } from "../../config/settings.js";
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
import { collecting } from "../../runner/job.js";
import { leastBudget, optimise } from "../../stats/optimiser/optimise.js";
import { grouped } from "../../util/text.js";
import { counterAnswers, turnedDuels } from "../balance/counters.js";
import { balanceProblems } from "../balance/features.js";
import { Evaluator } from "../search/evaluator.js";
import { foundConfig } from "../search/found-config.js";
import { effectTables, historyTable } from "./effects.js";
import type { TuneOutcome } from "./goal.js";
import { objectiveOf } from "./objective.js";
import { onTarget } from "./on-target.js";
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

function problemsOf(plan: Plan, { targets = [], parameters }: TuneConfig): Problem[] {
  return targets.flatMap((target, i) => {
    const path = ["tune", "targets", i];
    if (!("balance" in target)) {
      const unknown = columnProblems(plan, target.column, path);
      return unknown.length > 0 ? unknown : targetProblems(target, path);
    }
    const changesTypes = sheetsOf(plan.game) && "rules.units" in parameters;
    return changesTypes
      ? [{ path, message: "it can't balance the unit types while the whole table is a parameter" }]
      : balanceProblems(plan, target.agent, path);
  });
}

export async function tuneStudy(plan: Plan): Promise<Study<TuneDetails>> {
  const { config, source } = plan;
  const missing = 'missing; expected { "parameters": { … }, … }, as in docs/tuning.md';
  if (!config.tune) throw new InputError(source.describe({ path: ["tune"], message: missing }));
  const { budget, agent, against, targets = [] } = config.tune;
  const problems = problemsOf(plan, config.tune);
  source.refuse(problems);
  const goal = agent !== undefined && against ? await strongest(plan, agent, against) : onTarget(plan, targets);
  const { tuning, valid } = await Tuning.open(plan, config.tune);

  const startJobs = goal.validationJobs(plan.variants);
  const gamesPerPair = 2 * goal.searchJobs(plan.variants).length;
  const { shares } = goal;
  const least = Math.ceil(
    Math.max((4 * startJobs.length) / LEAST_SHARE, leastBudget(gamesPerPair) / (1 - LEAST_SHARE)),
  );
  // Where the budget is tight, the search gets what it needs first.
  const spare =
    Math.min((shares.start + shares.tuned) * budget, budget - leastBudget(gamesPerPair)) / (2 * startJobs.length);
  const startPairs = Math.max(
    1,
    Math.min(MOST_VALIDATION_PAIRS, Math.floor((spare * shares.start) / (shares.start + shares.tuned))),
  );
  const tunedPairs =
    shares.start === shares.tuned
      ? startPairs
      : Math.max(1, Math.min(MOST_VALIDATION_PAIRS, Math.floor(spare) - startPairs));
  const searchBudget = budget - 2 * (startPairs + tunedPairs) * startJobs.length;
  if (budget < least) {
    const message = `expected at least ${grouped(least)} games for this tuning, found ${budget}`;
    source.refuse([{ path: ["tune", "budget"], message }]);
  }
  const isTableTuned = tuning.parameters.some(({ dotted }) => `${dotted}.`.startsWith("rules.units."));
  const sheet = isTableTuned ? sheetsOf(plan.game)?.units : undefined;

  return {
    name: "tune",
    files: [
      "tuned.json",
      "history.csv",
      "validation.csv",
      "parameters.csv",
      "effects.csv",
      ...(sheet ? ["tuned-units.csv"] : []),
    ],
    async answer(session) {
      session.expect(budget);
      const evaluator = new Evaluator(session, config.seed);
      const objective = objectiveOf(evaluator, goal, tuning, valid, gamesPerPair);
      const optimum = await optimise(objective, searchBudget, evaluator.rng);

      const starts = countStarts(config.start);
      const fresh = evaluator.fresh(evenPairs(tunedPairs, starts));
      const tunedJobs = goal
        .validationJobs((await tuning.variantsAt(optimum.best)) ?? [])
        .map((job) => collecting({ ...job, ...fresh }, { examples: true }));
      const tallies = await session.playAll([
        ...startJobs.map((job) => ({ ...job, ...fresh, to: fresh.from + evenPairs(startPairs, starts) })),
        ...tunedJobs,
      ]);
      const tunedTallies = tallies.splice(startJobs.length);
      const run = { rerun: rerunOf(plan, "tune"), budget, flagsFor: budgetFlags, out: session.out };
      const search = { ...optimum, ...run, parameters: tuning.parameters };
      const validation = goal.judge(tallies, tunedTallies, search);
      const { outcome, rows, answers } = validation;
      const keepsStart = outcome === "no gain";
      const values = keepsStart
        ? Object.fromEntries(tuning.parameters.map(({ dotted, start }) => [dotted, start]))
        : tuning.valuesAt(optimum.best);
      const settings = keepsStart
        ? config
        : ((await tuning.applied(optimum.best, config)).value ??
          ((await tuning.variantsAt(optimum.best))?.[0].settings as Settings));
      const turned = turnedDuels(plan.game, config.rules, settings.rules);
      const [parameters, effects] = effectTables(search, validation, !goal.targets, values);
      const tunedSheets = sheet ? [{ name: "tuned-units", ...sheet.write(settings.rules.units) }] : [];
      const validated = tableOf("validation", rows, undefined, ["target", "tolerance"]);
      return {
        tables: [validated, parameters, effects, historyTable(search, !goal.targets), ...tunedSheets],
        answers: capped(answers.toSpliced(1, 0, ...counterAnswers(turned)), "validation"),
        warnings: problems.map((problem) => source.describe(problem)),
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
