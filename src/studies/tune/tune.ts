import { resolve } from "node:path";
import { rebased } from "../../config/named-files.js";
import type { Plan } from "../../config/plan.js";
import type { TuneConfig } from "../../config/schema/tune.js";
import type { Settings } from "../../config/settings.js";
import { InputError } from "../../contract/errors.js";
import { Stream } from "../../contract/rng.js";
import { rowsOf, type Table, tableOf } from "../../contract/table.js";
import { columnProblems } from "../../engine/columns.js";
import { exampleGames } from "../../engine/example-games.js";
import type { Study } from "../../engine/study.js";
import { toolsOf } from "../../games/registry.js";
import { collecting } from "../../runner/job.js";
import { leastBudget, optimise } from "../../stats/optimiser/optimise.js";
import { grouped } from "../../util/text.js";
import { balanceProblems } from "../balance/features.js";
import { effectTables } from "./effects.js";
import type { Goal, TuneOutcome } from "./goal.js";
import { historyTable } from "./history.js";
import { FreshPairs, objectiveOf } from "./objective.js";
import { onTarget } from "./on-target.js";
import { strongest } from "./strongest.js";
import { Tuning, TUNING_STREAM } from "./tuning.js";

const VALIDATION_SHARE = 0.15;
/** Validation keeps every pair's score, and more pairs than this would sharpen nothing that matters. */
const MOST_VALIDATION_PAIRS = 250_000;

/** What only a tuning's result has. */
export interface TuneDetails {
  /** What fresh games showed. */
  readonly outcome: TuneOutcome;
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
        (dotted) => /^rules(\.[^.]+)?$/.test(dotted) && Object.hasOwn(toolsOf(plan.game).sheets ?? {}, dotted.slice(6)),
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
  const sheets = Object.entries(toolsOf(plan.game).sheets ?? {}).filter(([key]) =>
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
    async answer(session) {
      session.expect(budget);
      const luck = new FreshPairs();
      const objective = objectiveOf(session, goal, tuning, valid, gamesPerPair, luck);
      const optimum = await optimise(
        objective,
        budget - 4 * validationPairs * startTrials.length,
        new Stream(config.seed, 0, TUNING_STREAM),
      );

      const fresh = luck.take(validationPairs);
      const tunedTrials = goal
        .trials((await tuning.variantsAt(optimum.best)) ?? [])
        .map((job) => collecting({ ...job, ...fresh }, { examples: true }));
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
      const tunedSheets = sheets.map(([key, rule]) => ({ name: `tuned-${key}`, ...rule.write(settings.rules[key]) }));
      return {
        tables: [
          tableOf("validation", rows),
          parameters,
          effects,
          historyTable(optimum, tuning, !goal.targets),
          ...tunedSheets,
        ],
        findings,
        warnings: [],
        display: [overview(parameters), findings.join("\n")],
        details: { outcome, values: tuning.valuesAt(optimum.best), games: session.played },
        texts: { "tuned.json": `${JSON.stringify(tuned, null, 2)}\n` },
        games: await exampleGames(
          session,
          tunedTrials.map((job, i) => ({ job, tally: tunedTallies[i] })),
        ),
      };
    },
  };
}

function overview(parameters: Table): Table {
  const rows = rowsOf(parameters).map(({ parameter, start, tuned, matters, good_from, good_to, good_values }) => {
    const good = good_values ?? (good_from === good_to ? `${good_from}` : `${good_from} to ${good_to}`);
    return { parameter, start: `${start ?? ""}`, tuned: `${tuned}`, matters, "about equally good": good };
  });
  return tableOf("parameters", rows);
}
