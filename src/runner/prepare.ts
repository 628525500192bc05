import type { ZodType } from "zod";
import type { Agent, AgentContext } from "../contract/agent.js";
import { equipped, type Game, usualLoadout, rollsDice } from "../contract/game.js";
import type { State } from "../contract/state.js";
import { builtInGames, toolsOf } from "../games/registry.js";
import { opened } from "../games/tools/opened.js";
import type { Seating } from "../match/agent-kind.js";
import { withMistakes } from "../match/handicap.js";
import { IDLE_HEARTBEAT } from "../match/heartbeat.js";
import { isOutside, type Elsewhere, OutsideState } from "../match/outside.js";
import { checked, IllegalMove, type Player } from "../match/player.js";
import type { Match } from "../match/referee.js";
import { type AgentSpec, type MatchSpec, optionsOf, typesIn } from "../match/spec.js";
import type { Start } from "../match/start.js";
import { type Catalog, optionsSchemaOf } from "../plugins/catalog.js";
import { connect } from "../plugins/process/child.js";
import { deepFrozen } from "../util/json.js";
import { memoised, RecentCache } from "../util/memo.js";

/**
 * The matches of a search differ in one agent, or in one rule. Parsing is slow, and tables are kept for each object
 * that it gave. So rules are parsed once, and under them each agent's options.
 */
const parsedRules = memoised<ZodType, RecentCache<unknown>>(() => new RecentCache(4));
const parsedOptions = memoised<object, RecentCache<unknown>>(() => new RecentCache(64));

/** Turns a spec into code: its game, and its two players. */
export async function matchOf(spec: MatchSpec, catalog: Catalog): Promise<Match> {
  const bare = await catalog.game(spec.game);
  const schema = await catalog.rulesSchema(bare, spec.rules);
  const rules = parsedRules(schema).get(JSON.stringify(spec.rules), () => deepFrozen(schema.parse(spec.rules)));
  if (isOutside(bare)) return outsideMatch(spec, bare, rules);
  const loadouts = spec.agents.map(({ loadout }) =>
    deepFrozen(loadout === undefined ? usualLoadout(bare) : bare.loadout?.parse(loadout)),
  );
  const isBuiltIn = builtInGames.has(bare.name);
  const game = isBuiltIn ? bare : equipped(bare, loadouts);
  const [agent, opponent] = spec.agents.map((each, side) =>
    playerOf(spec.names[side], each, { game, rules, catalog, seconds: spec.moveTimeout }),
  );
  // A built-in game always leaves a choice.
  const mayLackChoices = spec.randomOpening > 0 || spec.starts !== undefined || !isBuiltIn;
  const players = await Promise.all([agent, opponent]);
  const hasDice = rollsDice(game, rules, loadouts);
  return {
    ...spec,
    game,
    rules,
    mayLackChoices,
    players,
    loadouts,
    rollsDice: hasDice,
    open: hasDice
      ? (seat, i, seed) => opened(game, rules, seat === 0 ? loadouts : loadouts.toReversed(), spec.starts?.[i], seed)
      : openerOf(game, rules, loadouts, spec.starts),
  };
}

function outsideMatch(spec: MatchSpec, game: Elsewhere, rules: unknown): Match {
  const agents = spec.agents.map(({ options }) => options);
  const open: Match["open"] = (agentSeat, _, seed) =>
    new OutsideState(game, { seed, rules, seats: agentSeat === 0 ? agents : agents.toReversed() }, spec.moveTimeout);
  return { ...spec, game, rules, mayLackChoices: false, rollsDice: true, players: [], loadouts: [], open };
}

function openerOf(game: Game, rules: unknown, loadouts: readonly unknown[], starts?: readonly Start[]): Match["open"] {
  const setups = [{ loadouts }, { loadouts: loadouts.toReversed() }];
  if (!starts) return (agentSeat) => game.start(rules, setups[agentSeat]);
  const states: State[] = [];
  return (agentSeat, i) =>
    (states[2 * i + agentSeat] ??= opened(game, rules, setups[agentSeat].loadouts, starts[i])).clone();
}

interface Table {
  readonly game: Game;
  readonly rules: unknown;
  readonly catalog: Catalog;
  /** For one move. */
  readonly seconds: number;
}

async function playerOf(name: string, spec: AgentSpec, table: Table): Promise<Player> {
  const { game, rules, catalog, seconds } = table;
  const { mistakeRate = 0, without = [] } = spec;
  const kind = await catalog.agentKind(game, spec.type);
  const written = optionsOf(spec);
  const parse = (): unknown => deepFrozen(optionsSchemaOf(kind).parse(written));
  const isOurs = kind.direct === true && builtInGames.has(game.name);
  const options = isOurs ? parsedOptions(rules as object).get(JSON.stringify([spec.type, written]), parse) : parse();
  const nested: Record<string, Player> = {};
  for (const option of kind.nested ?? [])
    nested[option] = await playerOf(name, (options as Record<string, AgentSpec>)[option], table);
  const { program } = spec.type === "process" ? await catalog.include(typesIn(spec)[0]) : {};
  const { restrain } = toolsOf(game);
  const direct = isOurs && (without.length === 0 || restrain !== undefined);
  return {
    name,
    without,
    direct,
    countsTurns: kind.countsTurns === true || Object.values(nested).some(({ countsTurns }) => countsTurns),
    writtenLoadout: spec.loadout,
    create(context) {
      const plain = kind.create(
        options,
        program ? ({ ...context, connect: () => connect(program, seconds) } as Seating) : context,
        (option, seat) =>
          seatNested(nested[option], option, {
            ...context,
            seat,
            explain: seat === context.seat ? context.explain : undefined,
          }),
      );
      const agent = mistakeRate === 0 ? plain : withMistakes(plain, mistakeRate, context.explain);
      return direct && restrain && without.length > 0 ? restrain(agent, context.rules, without) : agent;
    },
  };
}

/** What it does wrong is the fault of the agent that holds it. */
function seatNested(player: Player, option: string, context: AgentContext): Agent {
  if (player.direct) return player.create(context);
  const agent = checked(player, context, undefined, IDLE_HEARTBEAT);
  return {
    follow: agent.follow,
    choose(state, rng) {
      try {
        const move = agent.choose(state, rng);
        if (!(move instanceof Promise)) return move;
        move.catch(() => undefined);
        throw new Error(`its ${option} answers with a promise, but a ${option} must answer at once`);
      } catch (error) {
        throw error instanceof IllegalMove ? new Error(`its ${option} made an illegal move: ${error.message}`) : error;
      }
    },
  };
}
