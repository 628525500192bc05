import { commandText } from "../../output/safe-text.js";
import { nextOn } from "../../config/notes.js";
import { isDeepStrictEqual } from "node:util";
import { withValue } from "../../config/dotted.js";
import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import { lostFormulasInWords, SheetFile } from "../../config/write/sheet-file.js";
import { InputError } from "../../contract/errors.js";
import { tableOf } from "../../contract/table.js";
import type { Study } from "../../engine/study.js";
import { toolsOf } from "../../games/registry.js";
import type { Answer } from "../../output/answer.js";
import { csvLines } from "../../output/csv.js";
import { plainNumber } from "../../output/numbers.js";
import { inPercent, pathInWords } from "../../output/words.js";
import { type JsonObject, valueAt } from "../../util/json.js";
import { listOf, counted } from "../../util/text.js";
import { type BalanceOptions, type BalanceDetails, type BalanceStudy, balanceStudy } from "../balance/balance.js";
import { turnedDuels } from "../balance/counters.js";
import { unitFeatures, balanceProblems, featuresOf, type Thresholds, isUnit, nameOf } from "../balance/features.js";
import { inequalityOf } from "../balance/reservations.js";
import { Arena } from "../search/arena.js";
import {
  type SearchOptions,
  stageOf,
  knownAgent,
  budgetOf,
  configWith,
  NO_VARIANTS,
  asFile,
} from "../search/subject.js";
import { type TableCell, pathOfCell, unlocked, cellsOf, isFactor } from "./cells.js";
import { counterGuard } from "./counters.js";
import { Mender, type Patient } from "./mender.js";

const BUDGET = 3_000_000;
/** For each matchup of the fixed table's trial, unless the config asks for more or the budget can't pay. */
const TRIAL_GAMES = 10_000;

/** What `balance --fix` takes. */
export interface FixOptions extends SearchOptions, BalanceOptions {
  /** Types, stats or cells to leave alone, such as `fire` or `*.hp`. */
  readonly lock?: readonly string[];
  /** Whether who beats whom, one against one, may change. */
  readonly freeCounters?: boolean;
}

/** What only the result of `balance --fix` has. */
export interface FixDetails extends BalanceDetails {
  /** What fresh games showed. Where it is "not fixed", the files have the nearest table that it found, which is no fix. */
  readonly outcome: "already fair" | "fixed" | "not fixed";
  /** Played in all. */
  readonly games: number;
}

const statOf = ({ stat }: TableCell): string => stat.join(".");

function obstacles({ tried }: Mender, { lock = [] }: FixOptions, budget: number): string {
  const ways = [
    ...(tried.turning > 0
      ? [
          `Keeping who beats whom ruled out ${inPercent(tried.turning / tried.all)} of the changes that it thought of; --free-counters allows them.`,
        ]
      : []),
    ...(lock.length > 0 ? [`The locks on ${listOf(lock)} may stand in the way.`] : []),
  ];
  return [...ways, `To search for longer, use --budget ${3 * budget}.`].join(" ");
}

function turnedAnswers(turned: readonly string[], { freeCounters }: FixOptions): Answer[] {
  if (turned.length === 0) return [];
  return [
    {
      headline: `The new values change who beats whom, for ${counted(turned.length, "pair")} of types.`,
      advice: freeCounters
        ? "Check that you want that. Without --free-counters, the counters stay."
        : "Check that you want that. The old result went against your factors, or one of the two beat all types or lost to all.",
      evidence: `One against one, ${turned.join("; ")}.`,
      sure: true,
    },
  ];
}

/** `origin` is the sheet that a changed table came from, whose cells are then the only ones on offer. */
export async function fixStudy(plan: Plan, options: FixOptions = {}, origin?: SheetFile): Promise<Study<FixDetails>> {
  const { game, config, source, resolver } = plan;
  const rule = toolsOf(game).sheets?.units;
  if (!rule)
    throw new InputError(
      `--fix changes the unit table of Lanes; for ${game.name}, give \`tune\` a target with "balance": "units"`,
    );
  const stage = stageOf(plan, options.variant);
  const agents =
    options.agent === undefined ? Object.keys(config.agents) : [knownAgent(config, options.agent, "--agent")];
  const judged = agents.filter((agent) => unitFeatures(game, stage.settings, agent).length > 1);
  if (judged.length === 0) throw new InputError(balanceProblems(plan, agents[0], [])[0].message);
  const inequality = judged.map((agent) => inequalityOf(plan, stage.settings, agent)).find(Boolean);
  if (inequality) {
    const { reason, cure, words, kind } = inequality;
    const next = nextOn(plan, "balance", ...words, "--fix", ...(kind === "priced" ? [] : ["--agent", judged[0]]));
    throw new InputError(
      `--fix can't tell what is fair here: ${reason}. ${cure}${next ? `\nNext: ${commandText(next)}` : ""}`,
    );
  }
  const units = stage.settings.rules.units as Record<string, JsonObject>;
  const file = isDeepStrictEqual(units, config.rules.units)
    ? await SheetFile.open(valueAt(source.value, ["rules", "units"]), source.folder, game)
    : undefined;
  const played = new Set(judged.flatMap((agent) => unitFeatures(game, stage.settings, agent)).map(nameOf));
  const isUsed = (cell: TableCell): boolean =>
    ((file ?? origin)?.has(pathOfCell(cell)) ?? true) &&
    (toolsOf(game).usesStat?.(stage.settings.rules, cell.stat[0]) ?? true);
  const allCells = cellsOf(units, played);
  const cells = unlocked(allCells, options.lock ?? []).filter(isUsed);
  const matchups = agents.length * (featuresOf(game, stage.settings).length + (agents.length + 1) / 2);
  const budget = budgetOf(options, BUDGET, 200 * matchups);
  const games = 2 * Math.floor(Math.min(Math.max(config.games, TRIAL_GAMES), budget / 4 / matchups) / 2);
  const trial = (settings: Settings): BalanceStudy => {
    const own = { ...settings, agents: Object.fromEntries(agents.map((agent) => [agent, settings.agents[agent]])) };
    return balanceStudy(
      {
        ...plan,
        words: null,
        config: { ...config, ...own, games },
        variants: [{ name: stage.name, family: stage.name, swept: {}, settings: own }],
      },
      options,
    );
  };
  const plain = trial(stage.settings);
  const settingsWith = async (values: readonly (readonly [TableCell, number])[]): Promise<Settings | undefined> => {
    // From the rules as written, so that what the sheet leaves out is still known.
    const written = values.reduce<unknown>(
      (sum, [cell, value]) => withValue(sum, ["units", ...pathOfCell(cell)], value, stage.settings.rules),
      resolver.rules.asWritten(stage.settings.rules),
    );
    const { value: rules } = await resolver.rules.resolve(written);
    return rules && { ...stage.settings, rules };
  };
  const levelled = await settingsWith(allCells.filter((cell) => !isFactor(cell)).map((cell) => [cell, cell.middle]));
  const patient: Patient = {
    plan,
    stage,
    cells,
    agents: judged,
    limits: (plain.options as { thresholds: Thresholds }).thresholds,
    turnsCounter: options.freeCounters
      ? () => false
      : counterGuard(game, stage.settings.rules, (levelled ?? stage.settings).rules),
    settingsWith: (fix) => settingsWith(fix.map(([cell, value]) => [cells[cell], value])),
  };
  const sheetName = `fixed-units${file?.ending ?? ".csv"}`;

  return {
    name: "balance",
    method: 2,
    files: [...plain.files, "fixes.csv", sheetName, "fixed.json"],
    options: {
      ...plain.options,
      fix: { agents, budget, lock: options.lock, freeCounters: options.freeCounters, variant: options.variant },
    },

    async answer(session) {
      session.expect(budget);
      const mender = new Mender(new Arena(session, config.seed), patient);
      const fix = await mender.search(budget - (matchups + 1) * games);
      const settings = (await patient.settingsWith(fix)) as Settings;
      const conclusion = await trial(settings).answer(session);

      const verdicts = conclusion.verdicts.filter(({ feature, agent }) => isUnit(feature) && judged.includes(agent));
      const unfair = verdicts
        .map(({ feature, agent, measured }) => ({ feature, agent, ...measured }))
        .filter(({ verdict, sure }) => verdict !== "fair" || !sure);
      const reservation = verdicts.find((each) => each.reservation)?.reservation;
      const outcome = unfair.length > 0 ? "not fixed" : fix.length > 0 ? "fixed" : "already fair";
      const changes = listOf(
        fix.map(
          ([cell, value]) =>
            `${pathInWords(`rules.units.${pathOfCell(cells[cell]).join(".")}`)} from ${plainNumber(cells[cell].old)} to ${plainNumber(value)}`,
        ),
      );
      const turned = turnedDuels(game, stage.settings.rules, settings.rules);
      const evidence = `This was checked for ${listOf(judged)}, on ${counted(games, "fresh game")} without each type.`;
      const left = listOf([...new Set(unfair.map(({ feature }) => nameOf(feature)))]);
      const fair = reservation ? "seems fair" : "is fair";
      const nearest =
        fix.length > 0
          ? `The nearest table changes ${changes}. That is no fix yet, but ${sheetName} has it to go on from, and the findings below are about it.`
          : `No change came nearer, so ${sheetName} is your table as it was.`;
      const found: Answer = {
        "already fair": {
          headline: `The unit table ${fair} already, so nothing was changed.`,
          advice: null,
          evidence,
          sure: true,
        },
        fixed: {
          headline:
            fix.length > 2
              ? `Changing ${fix.length} cells makes every type ${reservation ? "seem " : ""}fair.`
              : `Change ${changes}, and every type ${fair}.`,
          advice: `${fix.length > 2 ? `Change ${changes}. ` : ""}${sheetName} is your table with that done.${turned.length === 0 ? " Who beats whom stays as it is." : ""}`,
          evidence,
          sure: true,
        },
        "not fixed": {
          headline: `No surely fair table was found: ${left} ${left.includes(" and ") ? "stand" : "stands"} in the way.`,
          advice: `${obstacles(mender, options, budget)} ${nearest}`,
          evidence: `${unfair.map(({ feature, agent, verdict, sure }) => `For ${agent}, ${nameOf(feature)} is ${sure || verdict === "inconclusive" ? "" : "probably "}${verdict}.`).join(" ")} ${evidence}`,
          sure: false,
        },
      }[outcome];
      const lead =
        reservation && outcome !== "not fixed"
          ? {
              ...found,
              advice: `${found.advice ?? ""} But ${reservation.reason}. ${reservation.cure}`.trim(),
              sure: false,
            }
          : found;
      const fixes = tableOf(
        "fixes",
        fix.map(([cell, value]) => ({
          unit: cells[cell].unit,
          stat: statOf(cells[cell]),
          old: cells[cell].old,
          new: value,
        })),
        ["unit", "stat", "old", "new"],
        ["old", "new"],
      );
      const fixedConfig = configWith(plan, session.out, "fixed", settings, stage.name === "default" ? {} : NO_VARIANTS);
      const edited = await file?.edited(
        fix.map(([cell, value]) => ({ path: pathOfCell(cells[cell]), value })),
        plan,
        stage.settings.rules,
      );
      const lostFormulas = edited && lostFormulasInWords(sheetName, edited);
      const content =
        edited?.bytes ??
        [...csvLines({ name: sheetName, ...rule.write(settings.rules.units) }, config.output.csv)].join("");
      return {
        ...conclusion,
        tables: [...conclusion.tables, fixes],
        answers: [
          lostFormulas ? { ...lead, advice: `${lead.advice ?? ""} ${lostFormulas}` } : lead,
          ...turnedAnswers(turned, options),
          ...conclusion.answers,
        ],
        warnings: [...stage.warnings, ...conclusion.warnings],
        details: { ...conclusion.details, outcome, games: session.played },
        texts: {
          [sheetName]: content,
          "fixed.json": asFile(
            file
              ? (withValue(fixedConfig, ["rules", "units"], { ...file.name, file: `./${sheetName}` }) as JsonObject)
              : fixedConfig,
          ),
        },
      };
    },
  };
}
