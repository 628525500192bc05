import type { Agent, AgentContext, AgentSpec } from "../core/agent.js";
import type { Game } from "../core/game.js";
import { restricted, withMistakes } from "../core/handicap.js";
import { deepFrozen } from "../core/json.js";
import type { Player } from "../core/player.js";
import type { Match } from "../core/referee.js";
import { type Seat, viewOf } from "../core/state.js";
import { quoted } from "../core/text.js";
import { builtInGames } from "../games/registry.js";
import { type Catalog, optionsSchemaOf } from "./catalog.js";
import type { Matchup } from "./matchups.js";
import type { Config, Plan } from "./plan.js";
import { optionsOf, type Settings } from "./settings.js";

/** A match as plain data, fit to send to a thread or a machine. */
export interface Setup {
  readonly game: string;
  readonly rules: unknown;
  readonly names: Matchup;
  readonly agents: readonly [AgentSpec, AgentSpec];
  readonly seed: number;
  readonly swapSeats: boolean;
  readonly randomOpening: number;
  readonly maxMoves: number;
  readonly moveTimeout: number;
  /** The hash of each module that `game` or `agents` may name. Whoever plays finds its own copy by that. */
  readonly plugins: Readonly<Record<string, string>>;
}

export function pluginHashes({ catalog }: Plan): Record<string, string> {
  return Object.fromEntries([...catalog.plugins].map(([path, { hash }]) => [path, hash] as const).sort());
}

export function setupOf(plan: Plan, settings: Settings, names: Matchup): Setup {
  return setupFrom(plan.config, pluginHashes(plan), settings, names);
}

export function setupFrom(
  { game, seed, swapSeats, maxMoves, moveTimeout }: Config,
  plugins: Setup["plugins"],
  { rules, agents, randomOpening }: Settings,
  names: Matchup,
): Setup {
  return {
    game,
    rules,
    names,
    agents: [agents[names[0]], agents[names[1]]],
    seed,
    swapSeats,
    randomOpening,
    maxMoves,
    moveTimeout,
    plugins,
  };
}

export async function matchOf(setup: Setup, catalog: Catalog): Promise<Match> {
  const game = await catalog.game(setup.game);
  const rules = deepFrozen(game.rules.parse(setup.rules));
  const models = new Map<AgentSpec, Player>();
  const createAgent = (spec: AgentSpec, seat: Seat): Agent => {
    const model = models.get(spec) as Player;
    const agent = model.create({ game, rules, seat, createAgent });
    if (model.direct) return agent;
    return {
      choose(state, rng) {
        const move = agent.choose(restricted(viewOf(state, seat, rng), seat, model.without), rng);
        if (state.legalMoves().includes(move)) return move;
        throw new Error(`its model chose ${quoted(move)}, which is not a legal move`);
      },
      follow: (state) => agent.follow?.(state.clone()),
    };
  };
  const [agent, opponent] = setup.agents.map((spec, side) => playerOf(setup.names[side], spec, game, catalog, models));
  return { ...setup, game, rules, players: await Promise.all([agent, opponent]), createAgent };
}

async function playerOf(
  name: string,
  spec: AgentSpec,
  game: Game,
  catalog: Catalog,
  models: Map<AgentSpec, Player>,
): Promise<Player> {
  const { mistakeRate = 0, without = [] } = spec;
  const type = await catalog.agentType(game, spec.type);
  const options = deepFrozen(optionsSchemaOf(type).parse(optionsOf(spec)));
  for (const key of type.nested ?? []) {
    const nested = (options as Record<string, AgentSpec>)[key];
    models.set(nested, await playerOf(name, nested, game, catalog, models));
  }
  const create = (context: AgentContext): Agent => type.create(options, context);
  return {
    name,
    without,
    direct: type.direct === true && without.length === 0 && builtInGames.has(game.name),
    create: mistakeRate === 0 ? create : (context) => withMistakes(create(context), mistakeRate, context.explain),
  };
}
