// Checks what a module exports, and makes it a game or an agent type like the built-in ones.
import { z } from "zod";
import type { SlowAgentType, Agent, SlowAgent } from "../contract/agent.js";
import { decksOf, type UnitRules } from "../contract/decks.js";
import { InputError } from "../contract/errors.js";
import {
  type Game,
  loadoutsOf,
  OF_MOVES,
  seatsOf,
  type SelfPlayingGame,
  type SteppedGame,
  type WholeGame,
} from "../contract/game.js";
import { builtInGames } from "../games/registry.js";
import type { AgentKind } from "../match/agent-kind.js";
import { WrongResult } from "../match/outside.js";
import { RESERVED_KEYS } from "../match/spec.js";
import { isObject, member, valueAt, type JsonObject } from "../util/json.js";
import { quoted } from "../util/text.js";
import { checkAbilities, checkedDrawing } from "./abilities.js";
import { reportIn } from "./game-report.js";
import type { Plugin } from "./inspect.js";
import { keptIn } from "./past/working-folder.js";
import { unitMembers } from "./units.js";

/** Names that the tables already use, beside those that begin with `opponent_` or `early_`. */
const FIXED_COLUMNS = (
  "game variant agent opponent pair agent_seat result score reason moves margin games wins draws losses " +
  "win_rate draw_rate elo score_as_first score_as_second first_seat_score distinct_games first_place_rate place own_score __proto__"
).split(" ");

export const NO_OPTIONS = z.strictObject({});

function checkSchema(value: unknown, key: string, path: string): void {
  if (!isObject(value) || !("_zod" in value && "safeParse" in value))
    throw new InputError(`${path}: \`${key}\` must be a schema, such as z.object({}), with \`z\` from "sparring"`);
}

/** Throws unless the game's name and metrics can stand in records and tables. */
export function checkNames({ name, metrics, points }: JsonObject, path: string): void {
  const refusal = (why: string): InputError => new InputError(`${path}: ${why}`);
  if (typeof name !== "string" || name === "") throw refusal("the game needs a `name`");
  if (builtInGames.has(name))
    throw refusal(`${quoted(name)} is the name of a built-in game; records need a name of its own`);
  if (!Array.isArray(metrics) || !metrics.every((metric) => typeof metric === "string"))
    throw refusal("`metrics` must list names");
  for (const [i, metric] of metrics.entries())
    if (FIXED_COLUMNS.includes(metric) || /^(opponent|early)_|^$/.test(metric) || metrics.indexOf(metric) < i)
      throw refusal(`the metric ${quoted(metric)} is named like another column; give it another name`);
  if (points !== undefined && !metrics.includes(points as string))
    throw refusal("`points` must name one of its `metrics`");
}

/** `game` has the members that `units` adds. */
function startOf(own: SteppedGame, game: SteppedGame): SteppedGame["start"] {
  return (rules, setup = { loadouts: loadoutsOf(game, rules) }) => {
    if (!own.units) return own.start(rules, "seed" in setup ? setup : { ...setup, seed: 0 });
    const withDecks = {
      loadouts: setup.loadouts,
      decks: decksOf(rules as UnitRules, seatsOf(own, rules), setup),
      // To read it is what shows that a game rolls dice.
      get seed() {
        return setup.seed ?? 0;
      },
    };
    return own.start(rules, withDecks);
  };
}

function playGameOf(own: SelfPlayingGame, metrics: readonly string[]): WholeGame["playGame"] {
  return async (setup) => {
    const result: unknown = await own.playGame(setup);
    const hasBoth = member(result, "winner") !== undefined && member(result, "scores") !== undefined;
    const report = hasBoth
      ? 'with both "winner" and "scores"; expected one of them'
      : reportIn(result, { seats: setup.seats.length, metrics, firstSeat: 0 });
    if (typeof report === "string") throw new WrongResult(`returned ${quoted(result)} from playGame(), ${report}`);
    return report;
  };
}

export function asGame(exported: unknown, path: string): Game {
  if (!isObject(exported) || (typeof exported.start !== "function" && typeof exported.playGame !== "function"))
    throw new InputError(
      `${path}: expected \`export default defineGame({ name, rules, metrics, start })\`, or \`playGame\` in place of \`start\``,
    );
  const own = exported as unknown as SteppedGame;
  const { name, rules = NO_OPTIONS, metrics = [], points, loadout, drawing } = own;
  checkNames({ name, metrics, points }, path);
  checkSchema(rules, "rules", path);
  if (loadout !== undefined) checkSchema(loadout, "loadout", path);
  if (own.judgeBy === "margin" && points === undefined)
    throw new InputError(
      `${path}: to be judged by the margin, the game needs \`points\`, which names one of its \`metrics\``,
    );
  checkAbilities(exported, path);
  const { start: _, ...declared } = { ...own, rules, metrics };
  if (typeof exported.start === "function") {
    const game = { ...own, ...declared, ...unitMembers(declared, path, NO_OPTIONS) };
    return { ...game, drawing: drawing && checkedDrawing(drawing), start: startOf(own, game) };
  }
  const idle = OF_MOVES.find((key) => own[key] !== undefined);
  if (idle) throw new InputError(`${path}: \`${idle}\` is about moves, and needs \`start\` in place of \`playGame\``);
  const playGame = playGameOf(exported as unknown as SelfPlayingGame, metrics);
  return { ...declared, ...unitMembers(declared, path, z.looseObject({})), playGame };
}

export function asAgentType(exported: unknown, path: string, { checkout }: Partial<Plugin> = {}): AgentKind {
  if (!isObject(exported) || typeof exported.create !== "function") {
    throw new InputError(`${path}: expected \`export default defineAgent({ options, create })\``);
  }
  if (exported.options !== undefined) checkSchema(exported.options, "options", path);
  const taken = RESERVED_KEYS.find((key) => valueAt(exported.options, ["def", "shape", key]) !== undefined);
  if (taken) throw new InputError(`${path}: every agent has the key ${quoted(taken)}; give your option another name`);
  const own = exported as unknown as SlowAgentType;
  const type = checkout ? keptIn(checkout, own) : own;
  return {
    description: type.description,
    options: type.options,
    review: type.review?.bind(type),
    create(options, context) {
      playing.add(type);
      const agent = type.create(options, context);
      return (agent instanceof Promise ? pending(agent.then(valid)) : valid(agent)) as Agent;
    },
  };
}

function valid(agent: SlowAgent): SlowAgent {
  if (typeof agent?.choose !== "function") throw new Error("create() must return an object with choose(view, rng)");
  return agent;
}

/** Stands in for an agent that is still being made. If that fails, its first move or its end says so. */
function pending(making: Promise<SlowAgent>): SlowAgent {
  making.catch(() => undefined);
  return {
    choose: (view, rng) => making.then((agent) => agent.choose(view, rng)),
    end: (outcome) => making.then((agent) => agent.end?.(outcome)),
  };
}

/** The types that have played on this thread. */
const playing = new Set<SlowAgentType>();

export async function disposeAgents(): Promise<void> {
  const types = [...playing];
  playing.clear();
  await Promise.allSettled(types.map(async (type) => type.dispose?.()));
}
