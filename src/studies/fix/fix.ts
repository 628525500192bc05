import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { withValue } from "../../config/dotted.js";
import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import { lostFormulasInWords, SheetFile } from "../../config/write/sheet-file.js";
import { InputError } from "../../contract/errors.js";
import { tableOf } from "../../contract/table.js";
import { finding, moreBudget, NO_ADVICE, rerunOf, sentences } from "../../engine/answers.js";
import type { Study } from "../../engine/study.js";
import { usesStat } from "../../games/lanes/rules/schema.js";
import { sheetsOf } from "../../games/registry.js";
import type { Answer } from "../../output/answer.js";
import { csvLines } from "../../output/csv.js";
import { plainNumber } from "../../output/numbers.js";
import { inPercent, pathInWords } from "../../output/words.js";
import { type JsonObject, valueAt } from "../../util/json.js";
import { counted, listOf, someOf } from "../../util/text.js";
import { type BalanceDetails, type BalanceOptions, type BalanceStudy, balanceStudy } from "../balance/balance.js";
import { counterAnswers, counterGuard, turnedDuels } from "../balance/counters.js";
import { balanceProblems, featuresOf, isUnit, nameOf, unitFeatures } from "../balance/features.js";
import { reservationAdvice } from "../balance/reservations.js";
import { Evaluator } from "../search/evaluator.js";
import { foundConfig, NO_VARIANTS } from "../search/found-config.js";
import { budgetOf, ifWritten, knownAgent, type SearchOptions, variantOf } from "../search/options.js";
import { cellsOf, isFactor, pathOfCell, type TableCell, unlocked } from "./cells.js";
import { FixSearch, type SearchSpace } from "./search.js";

const BUDGET = 3_000_000;
/** For each matchup of the fixed table's trial, unless the config asks for more or the budget can't pay. */
const TRIAL_GAMES = 10_000;

/** What `balance --fix` takes. */
export interface FixOptions extends SearchOptions, BalanceOptions {
  /** Types, stats or cells to leave alone, such as `fire` or `*.hp`. */
  readonly lock?: readonly string[];
  /** Whether who beats whom, one against one, may change. */
  readonly freeCounters?: boolean;
  /** The fewest games for each matchup of the final check. What the budget can't pay of them comes on top of it. */
  readonly games?: number;
}

/** What only the result of `balance --fix` has. */
export interface FixDetails extends BalanceDetails {
  /** What fresh games showed. Where it is "not fixed", the files have the nearest table that it found, which is no fix. */
  readonly outcome: "already fair" | "fixed" | "not fixed";
  /** Played in all. */
  readonly games: number;
}

function obstacles({ tried }: FixSearch, { lock = [] }: FixOptions): string[] {
  const share = inPercent(tried.turning / tried.all);
  return [
    ...(tried.turning > 0 ? [`Keeping who beats whom ruled out ${share} of the changes that it considered.`] : []),
    ...(lock.length > 0 ? [`The locks on ${listOf(lock)} may stand in the way.`] : []),
  ];
}

const WHY_TURNED = "The old result went against your factors, or one of the two beat all types or lost to all.";

/** `origin` is the sheet that a changed table came from, whose cells are then the only ones on offer. */
export async function fixStudy(plan: Plan, options: FixOptions = {}, origin?: SheetFile): Promise<Study<FixDetails>> {
  const { game, config, source, resolver } = plan;
  const { lock, freeCounters } = options;
  const rule = sheetsOf(game)?.units;
  if (!rule)
    throw new InputError(
      `--fix changes the unit table of Lanes; for ${game.name}, give \`tune\` a target with "balance": "units"`,
    );
  const variant = variantOf(plan, options.variant);
  const agents =
    options.agent === undefined ? Object.keys(config.agents) : [knownAgent(config, options.agent, "--agent")];
  const judged = agents.filter((agent) => unitFeatures(game, variant.settings, agent).length > 1);
  if (judged.length === 0) throw new InputError(balanceProblems(plan, agents[0], [])[0].message);
  const units = variant.settings.rules.units as Record<string, JsonObject>;
  const file = isDeepStrictEqual(units, config.rules.units)
    ? await SheetFile.open(valueAt(source.value, ["rules", "units"]), source.folder, game)
    : undefined;
  const played = new Set(judged.flatMap((agent) => unitFeatures(game, variant.settings, agent)).map(nameOf));
  const isUsed = (cell: TableCell): boolean =>
    ((file ?? origin)?.has(pathOfCell(cell)) ?? true) && usesStat(variant.settings.rules, cell.stat[0]);
  const allCells = cellsOf(units, played);
  const cells = unlocked(allCells, lock ?? []).filter(isUsed);
  const matchups = agents.length * (featuresOf(game, variant.settings).length + (agents.length + 1) / 2);
  const budget = budgetOf(options, BUDGET, 200 * matchups);
  const paidGames = 2 * Math.floor(Math.min(Math.max(config.games, TRIAL_GAMES), budget / 4 / matchups) / 2);
  const games = Math.max(paidGames, options.games === undefined ? 0 : config.games);
  const trial = (settings: Settings, words = plan.words): BalanceStudy => {
    const own = { ...settings, agents: Object.fromEntries(agents.map((agent) => [agent, settings.agents[agent]])) };
    return balanceStudy(
      { ...plan, words, config: { ...config, ...own, games }, variants: [{ ...variant, swept: {}, settings: own }] },
      options,
    );
  };
  const plain = trial(variant.settings);
  const asked = { agent: options.agent, variant: options.variant, games: options.games, budget: options.budget };
  const flags = { fix: true, lock, freeCounters, ...plain.flags, ...asked };
  const rerun = rerunOf(plan, "balance", flags);
  const settingsWith = async (values: readonly (readonly [TableCell, number])[]): Promise<Settings | undefined> => {
    // From the rules as written, so that what the sheet leaves out is still known.
    const written = values.reduce<unknown>(
      (sum, [cell, value]) => withValue(sum, ["units", ...pathOfCell(cell)], value, variant.settings.rules),
      resolver.rules.asWritten(variant.settings.rules),
    );
    const { value: rules } = await resolver.rules.resolve(written);
    return rules && { ...variant.settings, rules };
  };
  const levelled = await settingsWith(allCells.filter((cell) => !isFactor(cell)).map((cell) => [cell, cell.middle]));
  const space: SearchSpace = {
    plan,
    variant,
    cells,
    agents: judged,
    limits: plain.options.thresholds,
    turnsCounter: freeCounters
      ? () => false
      : counterGuard(game, variant.settings.rules, (levelled ?? variant.settings).rules),
    settingsWith: (fix) => settingsWith(fix.map(([cell, value]) => [cells[cell], value])),
  };
  const sheetName = `fixed-units${file?.ending ?? ".csv"}`;

  return {
    name: "balance",
    files: [...plain.files, "fixes.csv", sheetName, "fixed.json"],
    options: { ...plain.options, fix: { agents, budget, lock, freeCounters, variant: options.variant } },
    flags,

    async answer(session) {
      session.expect(budget + matchups * (games - paidGames));
      const search = new FixSearch(new Evaluator(session, config.seed), space);
      const fix = await search.find(budget - (matchups + 1) * paidGames);
      const settings = (await space.settingsWith(fix)) as Settings;
      // The check's findings are about the changed table, and so must their commands be.
      const words = session.out === undefined ? null : [join(session.out, "fixed.json")];
      const conclusion = await trial(settings, words).answer(session);

      const verdicts = conclusion.verdicts.filter(({ feature, agent }) => isUnit(feature) && judged.includes(agent));
      const unfair = verdicts
        .map(({ feature, agent, measured }) => ({ feature, agent, ...measured }))
        .filter(({ verdict, sure }) => verdict !== "fair" || !sure);
      const reservation = verdicts.find((each) => each.reservation)?.reservation;
      const outcome = unfair.length > 0 ? "not fixed" : fix.length > 0 ? "fixed" : "already fair";
      const changed = fix.map(([cell, value]) => ({ ...cells[cell], path: pathOfCell(cells[cell]), value }));
      const changes = listOf(
        changed.map(
          ({ path, old, value }) =>
            `${pathInWords(`rules.units.${path.join(".")}`)} from ${plainNumber(old)} to ${plainNumber(value)}`,
        ),
      );
      const turned = turnedDuels(game, variant.settings.rules, settings.rules);
      const evidence = `This was checked for ${listOf(judged)}, on ${counted(games, "fresh game")} without each type.`;
      const run = { rerun, budget, out: session.out };

      function noFixAnswer(): Answer {
        const left = [...new Set(unfair.map(({ feature }) => nameOf(feature)))];
        const headline = `No surely fair table was found: ${someOf(left, 5)} ${left.length > 1 ? "stand" : "stands"} in the way.`;
        const nearest =
          fix.length > 0
            ? `The nearest table changes ${changes}. That is no fix yet, but ${ifWritten(run, `${sheetName} has it to go on from, and `) ?? ""}the findings below are about it.`
            : `No change came nearer${ifWritten(run, `, so ${sheetName} is your table as it was`) ?? ""}.`;
        const faults = unfair.map(
          ({ feature, agent, verdict, sure }) =>
            `For ${agent}, ${nameOf(feature)} is ${sure || verdict === "inconclusive" ? "" : "probably "}${verdict}.`,
        );
        const retry = moreBudget(3, run);
        const advice = sentences(nearest, ...obstacles(search, options), retry.advice);
        return finding("no-fix", headline, [...faults, evidence].join(" "), { ...retry, advice, sure: false });
      }

      function fairAnswer(): Answer {
        const fair = reservation ? "seems fair" : "is fair";
        const caveat = reservation ? reservationAdvice(reservation, rerun) : NO_ADVICE;
        const rest = { ...caveat, sure: !reservation };
        if (fix.length === 0)
          return finding("already-fair", `The unit table ${fair} already, so nothing was changed.`, evidence, rest);
        const headline =
          fix.length > 2
            ? `Changing ${fix.length} cells makes every type ${reservation ? "seem " : ""}fair.`
            : `Change ${changes}, and every type ${fair}.`;
        const advice = sentences(
          fix.length > 2 && `Change ${changes}.`,
          ifWritten(run, `${sheetName} is your table with that done.`),
          turned.length === 0 && "Who beats whom stays as it is.",
          caveat.advice,
        );
        return finding("fix", headline, evidence, { ...rest, advice });
      }

      const lead = outcome === "not fixed" ? noFixAnswer() : fairAnswer();
      const rows = changed.map(({ unit, stat, old, value }) => ({ unit, stat: stat.join("."), old, new: value }));
      const fixes = tableOf("fixes", rows, ["unit", "stat", "old", "new"], ["old", "new"]);
      const fixedConfig = await foundConfig(plan, session.out, "fixed", settings, {
        ...(variant.name !== "default" && NO_VARIANTS),
        ...(file && {
          rules: { ...settings.rules, units: { ...file.name, file: resolve(session.out ?? ".", sheetName) } },
        }),
      });
      const edited = await file?.edited(changed, plan, variant.settings.rules);
      const lostFormulas = session.out !== undefined && edited && lostFormulasInWords(sheetName, edited);
      const content =
        edited?.bytes ??
        [...csvLines({ name: sheetName, ...rule.write(settings.rules.units) }, config.output.csv)].join("");
      return {
        ...conclusion,
        tables: [...conclusion.tables, fixes],
        answers: [
          { ...lead, advice: sentences(lead.advice, lostFormulas) },
          ...counterAnswers(turned, freeCounters ? "" : WHY_TURNED),
          ...conclusion.answers,
        ],
        warnings: [...variant.warnings, ...conclusion.warnings],
        details: { ...conclusion.details, outcome, games: session.played },
        texts: { [sheetName]: content, "fixed.json": fixedConfig },
      };
    },
  };
}
