import type { Settings } from "../../config/settings.js";
import type { JsonObject } from "../../util/json.js";
import { counted } from "../../util/text.js";
import { counterGuard, turnedDuels } from "../balance/counters.js";
import { featuresOf, isUnit, nameOf, unitFeatures } from "../balance/features.js";
import { Evaluator } from "../search/evaluator.js";
import { budgetOf } from "../search/options.js";
import { cellsOf, isFactor, unlocked } from "./cells.js";
import type { CellEdit, FixMethod, FixTask } from "./method.js";
import { CellRace, type Fix } from "./race.js";

const BUDGET = 3_000_000;
/** For each matchup of the check, unless the config asks for more or the budget can't pay. */
const CHECK_GAMES = 10_000;

/** For a small table of equals: changes of single cells race each other. */
export async function byForbidding(task: FixTask): Promise<FixMethod> {
  const { plan, variant, agent, options } = task;
  const { game, config } = plan;
  const { rules } = variant.settings;
  const played = new Set(unitFeatures(game, variant.settings, agent).map(nameOf));
  const allCells = cellsOf(rules.units as Record<string, JsonObject>, played);
  const cells = unlocked(allCells, options.lock ?? []).filter(task.isEditable);
  const matchups = featuresOf(game, variant.settings).length + 1;
  const budget = budgetOf(options, BUDGET, 200 * matchups);
  const paidGames = 2 * Math.floor(Math.min(Math.max(config.games, CHECK_GAMES), budget / 4 / matchups) / 2);
  const games = Math.max(paidGames, options.games === undefined ? 0 : config.games);
  const editsOf = (fix: Fix): CellEdit[] => fix.map(([cell, value]) => ({ ...cells[cell], value }));
  const levelled = await task.settingsWith(
    allCells.filter((cell) => !isFactor(cell)).map((cell) => ({ ...cell, value: cell.middle })),
  );
  const space = {
    plan,
    variant,
    cells,
    agent,
    limits: task.check(variant.settings, { games }).options.thresholds,
    turnsCounter: options.freeCounters ? () => false : counterGuard(game, rules, levelled?.rules ?? rules),
    settingsWith: (fix: Fix) => task.settingsWith(editsOf(fix)),
  };
  return {
    budget,
    async find(session) {
      session.expect(budget + matchups * (games - paidGames));
      const race = new CellRace(new Evaluator(session, config.seed), space);
      const edits = editsOf(await race.find(budget - (matchups + 1) * paidGames));
      const settings = (await task.settingsWith(edits)) as Settings;
      const conclusion = await task.check(settings, { games }, session.out).answer(session);
      const types = conclusion.verdicts.filter(({ feature }) => isUnit(feature));
      const left = types
        .map(({ feature, measured }) => ({ name: nameOf(feature), ...measured }))
        .filter(({ verdict, sure }) => verdict !== "fair" || !sure);
      const turned = turnedDuels(game, rules, settings.rules);
      const isFix = left.length === 0 && edits.length > 0;
      return {
        edits,
        settings,
        conclusion,
        outcome: left.length > 0 ? "not fixed" : edits.length > 0 ? "fixed" : "already fair",
        left,
        sure: true,
        reservation: types.find((each) => each.reservation)?.reservation,
        checked: `${counted(games, "fresh game")} without each type`,
        turning: race.tried.turning / race.tried.all || 0,
        remarks: isFix && turned.length === 0 ? ["Who beats whom stays as it is."] : [],
        turned,
      };
    },
  };
}
