import { z } from "zod";
import type { Inspection } from "../../../contract/conformance/games.js";
import { InputError } from "../../../contract/errors.js";
import { Stream } from "../../../contract/rng.js";
import type { Seat } from "../../../contract/state.js";
import { isObject, member } from "../../../util/json.js";
import { memoised } from "../../../util/memo.js";
import { listOf } from "../../../util/text.js";
import type { Battle } from "../battle/contract.js";
import { useModule } from "../battle/own.js";
import { newGame } from "../new-game.js";
import type { Grid } from "../rules/grid.js";
import { MAX_CELLS } from "../rules/limits.js";
import { type LanesRules, rulesSchemaOf } from "../rules/schema.js";
import type { Side } from "../rules/side.js";
import { spotOf } from "../rules/spot.js";

const MOST_TRIED = 3000;
const LANES_FOR_A_DEAL = 30;

/** `types` has the type on each cell of one side, and from `MAX_CELLS` on of the other. */
export function sidesInWords(rules: LanesRules, types: readonly number[]): string {
  const names = Object.keys(rules.units);
  const side = (from: number): string =>
    listOf(
      types.slice(from, from + MAX_CELLS).flatMap((type, i) => (type ? `${names[type - 1]} on cell ${i + 1}` : [])),
    ) || "nobody";
  return `${side(0)} against ${side(MAX_CELLS)}`;
}

/** With some units in its first lane. */
function crowded({ compiled, grid: empty }: Side, rng: Stream): Grid {
  const grid = empty.copy();
  const crowding = rng.next();
  for (let cell = 0; cell < compiled.rules.cells; cell++)
    if (rng.next() < crowding) grid.put(spotOf(0, cell), rng.pick(grid.deck.typesIn()));
  return grid;
}

/** How the first lanes of two grids end, as `seat` works it out. It reads the same from both seats. */
function fought(sides: readonly Side[], grids: readonly Grid[], seat: Seat): string {
  const { field } = sides[seat].trials;
  const { winner, health } = field.fight(grids[seat].formationIn(0), grids[seat ^ 1].formationIn(0));
  const fallen = grids.map((grid, each) => grid.spots().map((_, nth) => field.hasFallen((each ^ seat) as Seat, nth)));
  return String([winner * (1 - 2 * seat), Math.abs(health).toFixed(6), fallen]);
}

/** How a battle's module breaks its contract. */
export function inspectBattle(rules: LanesRules, isTimeUp: () => boolean): Inspection {
  const rng = new Stream(1);
  const lanes: { sides: Side[]; grids: Grid[]; result: string }[] = [];
  for (let sides: Side[] = []; lanes.length < MOST_TRIED && !isTimeUp();) {
    if (lanes.length % LANES_FOR_A_DEAL === 0) {
      const state = newGame(rules, { loadouts: [], seed: lanes.length });
      sides = [state.side(0), state.side(1)];
    }
    const grids = sides.map((side) => crowded(side, rng));
    lanes.push({ sides, grids, result: fought(sides, grids, 0) });
  }
  const [unsteady, lopsided] = ([0, 1] as const).map((seat) =>
    lanes.findLast(({ sides, grids, result }) => fought(sides, grids, seat) !== result),
  );
  const types = ((unsteady ?? lopsided)?.grids ?? []).flatMap((grid) =>
    Array.from({ length: MAX_CELLS }, (_, cell) => grid.typeOn(spotOf(0, cell))),
  );
  const breach = unsteady
    ? "fight() gives another result the second time, so it depends on more than its arguments; for luck, use the rng that it is given"
    : lopsided && "fight() doesn't treat both sides alike: with the sides swapped, the result isn't the mirror image";
  return {
    breaches: breach ? [`${breach}. It was ${sidesInWords(rules, types)}`] : [],
    games: 0,
    positions: lanes.length,
    differs: unsteady !== undefined,
  };
}

const isObjectSchema = (schema: unknown): schema is z.ZodObject =>
  isObject(member(schema, "def")) && "shape" in (schema as object);

const shapeOf = (schema: unknown): z.ZodRawShape => (isObjectSchema(schema) ? schema.shape : {});

const rulesSchemaWith = memoised((battle: Battle): z.ZodType<LanesRules> => {
  const spec = z.strictObject({ ...shapeOf(battle.options), type: z.string() });
  return rulesSchemaOf(spec, shapeOf(battle.stats)).overwrite((rules) => {
    useModule(rules, battle);
    return rules;
  });
});

/** The schema of the rules with this module's default export as their battle. Rules that it has parsed can be played. */
export function battleSchemaOf(exported: unknown, path: string): z.ZodType<LanesRules> {
  if (!isObject(exported) || typeof exported.fight !== "function")
    throw new InputError(`${path}: expected \`export default defineBattle({ fight })\``);
  for (const key of ["options", "stats"]) {
    if (exported[key] !== undefined && !isObjectSchema(exported[key]))
      throw new InputError(`${path}: \`${key}\` must be a z.object({ … }), with \`z\` from "sparring"`);
  }
  return rulesSchemaWith(exported as unknown as Battle);
}
