import { isDeepStrictEqual } from "node:util";
import {
  type Game,
  type Problem,
  loadoutsOf,
  seatsOf,
  rollsDice,
  isPlayedWhole,
  type SteppedGame,
} from "../../contract/game.js";
import type { Completed } from "../../contract/sheet.js";
import { isLanes } from "../../games/lanes/game.js";
import { builtInGames, parsedRules, ruleModuleIn, sheetsOf } from "../../games/registry.js";
import { Catalog } from "../../plugins/catalog.js";
import { isObject, type JsonObject, member, type Path } from "../../util/json.js";
import { caught, placedAt } from "../caught.js";
import { isModuleRule, isSheetRule } from "../named-files.js";
import { namesSheet, sheetNameSchema } from "../read/sheet-name.js";
import { Sheets } from "../read/sheets.js";
import { type Checked, validate, refused } from "../schema/validate.js";
import { checkedAsData, asData } from "./as-data.js";

const isModuleGame = (game: Game): game is SteppedGame => !builtInGames.has(game.name) && !isPlayedWhole(game);

function diceProblems(game: SteppedGame, parsed: unknown): Problem[] {
  // The deal takes the seed too, but it is over before any agent looks.
  const rules = game.units ? { ...(parsed as object), deck: undefined } : parsed;
  const loadouts = loadoutsOf(game, rules);
  try {
    if (!rollsDice(game, rules, loadouts) || game.start(rules, { loadouts }).reseed) return [];
  } catch {
    // Playing it will say what is wrong, and where.
    return [];
  }
  const message = `${game.name} reads the seed that start() is given, but its states have no reseed(seed); without that, an agent's copy would know the dice`;
  return [{ path: [], message }];
}

/** Checks the rules of one game, with the sheets and modules that they name. */
export class RuleResolver {
  /** Of resolved rules: how they were written, where filling in has lost something, and what came of their sheet. */
  private readonly origins = new WeakMap<JsonObject, { written: JsonObject; sheet?: Completed }>();

  constructor(
    private readonly game: Game,
    private readonly catalog: Catalog,
    private readonly sheets: Sheets,
  ) {}

  asWritten(rules: JsonObject): JsonObject {
    return this.origins.get(rules)?.written ?? rules;
  }

  sheetOf(rules: JsonObject): Completed | undefined {
    return this.origins.get(rules)?.sheet;
  }

  /** Rules in the form in which a value within one of them can be changed. */
  async opened(rules: unknown, [key, part]: Path): Promise<unknown> {
    const value = member(rules, key);
    if (typeof value === "string" && isModuleRule(["rules", key]))
      return { ...(rules as object), [key]: { type: value } };
    if (!namesSheet(value) || !isSheetRule(["rules", key]) || !(part in sheetNameSchema.shape))
      return this.sheets.inlined(this.game, rules);
    return typeof value === "string" ? { ...(rules as object), [key]: { file: value } } : rules;
  }

  resolve(input: unknown = {}): Promise<Checked<JsonObject>> {
    return caught([], async () => {
      const { game } = this;
      const inlined = await this.sheets.inlined(game, input);
      const checked = isLanes(game) && isObject(inlined) ? await this.builtIn(inlined) : this.foreign(inlined);
      if (!checked.value) return checked;
      if (game.seats !== undefined) seatsOf(game, parsedRules(game, checked.value));
      if (game.review) checked.problems.push(...game.review(parsedRules(game, checked.value)));
      if (isModuleGame(game)) checked.problems.push(...diceProblems(game, parsedRules(game, checked.value)));
      return checked;
    });
  }

  private foreign(written: unknown): Checked<JsonObject> {
    const { game } = this;
    if (!game.units || !isObject(written)) return checkedAsData(game.rules, written, true);
    if (written.units === undefined)
      return refused('missing; expected the path of a sheet, such as "units.csv", or the types by name', ["units"]);
    const sheet = sheetsOf(game)?.units.completed(written, game.rules);
    const checked = checkedAsData(game.rules, sheet?.rules ?? written, true);
    if (checked.value) this.origins.set(checked.value, { written, sheet });
    return checked;
  }

  private async builtIn(inlined: JsonObject): Promise<Checked<JsonObject>> {
    const { game } = this;
    const key = "battle";
    const sheets = sheetsOf(game);
    const path = ruleModuleIn(game.name, inlined);
    const type = member(inlined[key], "type");
    // A built-in battle without options is its bare name, and a module's is always an object.
    const builtIn = isDeepStrictEqual(inlined[key], { type }) ? type : inlined[key];
    const rule = path === undefined ? builtIn : { ...(isObject(inlined[key]) && inlined[key]), type: path };
    const written = rule === undefined ? inlined : { ...inlined, [key]: rule };
    const schema = await placedAt([key], this.catalog.rulesSchema(game, written));
    const sheet = sheets?.units.completed(written, schema);
    const checked = validate(schema, sheet?.rules ?? written) as Checked<JsonObject>;
    if (!checked.value) return checked;
    if (path !== undefined && !asData(schema, checked.value))
      return refused(`${path}: its options and stats must stay plain data, with no transform`, [key]);
    // What the table chose, such as the battle, is chosen anew for a variant with another table.
    if (sheets) this.origins.set(checked.value, { written, sheet });
    return checked;
  }
}
