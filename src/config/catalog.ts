import { z } from "zod";
import { agentTypesOf } from "../agents/index.js";
import type { AgentType } from "../core/agent.js";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { isObject } from "../core/json.js";
import { listOf, quoted, suggestion } from "../core/text.js";
import { builtInGames } from "../games/registry.js";
import { isModule, resolvePath } from "./paths.js";
import { importPlugin, inspectPlugin, type Plugin } from "./plugins.js";

/** Names that the tables already use, beside those that begin with `opponent_` or `early_`. */
const FIXED_COLUMNS = (
  "game variant agent opponent pair agent_seat result score reason moves margin games wins draws losses " +
  "win_rate draw_rate elo score_as_first score_as_second first_seat_score distinct_games __proto__"
).split(" ");

const NO_OPTIONS = z.strictObject({});

export function optionsSchemaOf(type: AgentType): z.ZodType {
  return type.options ?? NO_OPTIONS;
}

/** Turns the names in a config into games and agent types, loading modules as they come up. */
export class Catalog {
  /** By the path that names them in the config. */
  readonly plugins = new Map<string, Plugin>();
  private readonly loaded = new Map<string, Promise<unknown>>();

  constructor(private readonly find: (path: string) => Promise<Plugin>) {}

  /** For a config in `folder`. */
  static at(folder: string): Catalog {
    return new Catalog((path) => inspectPlugin(resolvePath(folder, path)));
  }

  async game(name: string): Promise<Game> {
    if (isModule(name)) return (await this.load(name, asGame)) as Game;
    const game = builtInGames.get(name);
    if (game) return game;
    throw new InputError(
      `unknown game ${quoted(name)}; ${suggestion(name, [...builtInGames.keys()])} (or a module's path)`,
    );
  }

  async agentType(game: Game, name: string): Promise<AgentType> {
    if (isModule(name)) return (await this.load(name, asAgentType)) as AgentType;
    const types = agentTypesOf(game);
    const type = types.get(name);
    if (type) return type;
    const homes = [...builtInGames.values()]
      .filter((other) => agentTypesOf(other).has(name))
      .map((other) => other.name);
    if (homes.length > 0)
      throw new InputError(`${quoted(name)} knows only the game ${listOf(homes)}, and can't play ${game.name}`);
    throw new InputError(`unknown agent type ${quoted(name)}; ${suggestion(name, [...types.keys()])}`);
  }

  private load(path: string, adopt: (exported: unknown, path: string) => unknown): Promise<unknown> {
    const key = `${adopt.name} ${path}`;
    const loading =
      this.loaded.get(key) ??
      this.find(path).then(async (plugin) => {
        this.plugins.set(path, plugin);
        return adopt(await importPlugin(plugin), path);
      });
    this.loaded.set(key, loading);
    return loading;
  }
}

const isSchema = (value: unknown): boolean => isObject(value) && "_zod" in value && "safeParse" in value;

function asGame(exported: unknown, path: string): Game {
  const refuse = (why: string): never => {
    throw new InputError(`${path}: ${why}`);
  };
  if (!isObject(exported) || typeof exported.start !== "function") {
    return refuse("expected `export default defineGame({ name, rules, metrics, start })`");
  }
  const { name, rules = NO_OPTIONS, metrics = [], points } = exported;
  if (typeof name !== "string" || name === "") refuse("the game needs a `name`");
  if (builtInGames.has(name as string))
    refuse(`${quoted(name)} is the name of a built-in game; records need a name of its own`);
  if (!isSchema(rules)) refuse('`rules` must be a schema, such as z.object({}), with `z` from "sparring"');
  if (!Array.isArray(metrics) || metrics.some((metric) => typeof metric !== "string"))
    return refuse("`metrics` must list names");
  for (const [i, metric] of (metrics as string[]).entries()) {
    if (FIXED_COLUMNS.includes(metric) || /^(opponent|early)_|^$/.test(metric) || metrics.indexOf(metric) < i) {
      refuse(`the metric ${quoted(metric)} is named like another column; give it another name`);
    }
  }
  if (points !== undefined && !metrics.includes(points)) refuse("`points` must name one of its `metrics`");
  return { ...(exported as unknown as Game), rules: rules as z.ZodType, metrics: metrics as string[] };
}

function asAgentType(exported: unknown, path: string): AgentType {
  if (!isObject(exported) || typeof exported.create !== "function") {
    throw new InputError(`${path}: expected \`export default defineAgent({ options, create })\``);
  }
  if (exported.options !== undefined && !isSchema(exported.options)) {
    throw new InputError(`${path}: \`options\` must be a schema, such as z.object({}), with \`z\` from "sparring"`);
  }
  const type = exported as unknown as AgentType;
  return {
    description: type.description,
    options: type.options,
    review: type.review?.bind(type),
    create(options, context) {
      // The ledger stays out of reach: it is shared with the real game.
      const agent = type.create(options, { ...context, ledger: undefined });
      if (typeof agent?.choose !== "function") throw new Error("create() must return an object with choose(view, rng)");
      return agent;
    },
  };
}
