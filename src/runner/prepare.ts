import type { ZodType } from "zod";
import type { Agent, AgentContext } from "../contract/agent.js";
import {
  equipped,
  type Game,
  usualLoadout,
  rollsDice,
  loadoutsOf,
  seatsOf,
  isPlayedWhole,
  stepped,
  type SteppedGame,
} from "../contract/game.js";
import type { State } from "../contract/state.js";
import { isLanes } from "../games/lanes/game.js";
import type { OwnContext } from "../match/agent-kind.js";
import { withMistakes, forbidding } from "../match/handicap.js";
import { IDLE_HEARTBEAT } from "../match/heartbeat.js";
import { opened } from "../match/opened.js";
import { checked, IllegalMove, type Player } from "../match/player.js";
import type { Match, SteppedMatch } from "../match/referee.js";
import { bySeat, type Seating, seatingsOf } from "../match/seating.js";
import { type AgentSpec, type MatchSpec, optionsOf, playersOf, typesIn } from "../match/spec.js";
import type { Start } from "../match/start.js";
import { type Catalog, optionsSchemaOf } from "../plugins/catalog.js";
import { connect } from "../plugins/process/child.js";
import { deepFrozen } from "../util/json.js";
import { memoised, RecentCache } from "../util/memo.js";

/**
 * The matches of a search differ in one agent, or in one rule. Parsing is slow, and tables are kept for each object
 * that it gave. So rules are parsed once, and under those of Lanes each agent's options.
 */
const parsedRules = memoised<ZodType, RecentCache<unknown>>(() => new RecentCache(4));
const parsedOptions = memoised<object, RecentCache<unknown>>(() => new RecentCache(64));

async function rulesOf(spec: MatchSpec, game: Game, catalog: Catalog): Promise<unknown> {
  const schema = await catalog.rulesSchema(game, spec.rules);
  return parsedRules(schema).get(JSON.stringify(spec.rules), () => deepFrozen(schema.parse(spec.rules)));
}

function seated(spec: MatchSpec, game: Game, rules: unknown): Omit<Match, "game" | "rollsDice"> {
  const seats = seatsOf(game, rules);
  return { ...spec, ...playersOf(spec), seats, seatings: seatingsOf(seats, spec) };
}

/** Turns a spec into code. */
export async function matchOf(spec: MatchSpec, catalog: Catalog): Promise<Match> {
  const game = await catalog.game(spec.game);
  if (!isPlayedWhole(game)) return steppedMatchOf(spec, catalog);
  const rules = await rulesOf(spec, game, catalog);
  const base = seated(spec, game, rules);
  // A game that changed its agents would play otherwise in each batch.
  return { ...base, agents: deepFrozen(structuredClone(base.agents)), game, rules, rollsDice: true };
}

/** The same, for work that needs to see the moves. */
export async function steppedMatchOf(spec: MatchSpec, catalog: Catalog): Promise<SteppedMatch> {
  const bare = stepped(await catalog.game(spec.game));
  const rules = await rulesOf(spec, bare, catalog);
  const base = seated(spec, bare, rules);
  const loadouts = base.agents.map(({ loadout }) =>
    deepFrozen(loadout === undefined ? usualLoadout(bare) : bare.loadout?.parse(loadout)),
  );
  // Lanes starts without loadouts too, and a copy of the game would have its agent types made anew for each match.
  const game = isLanes(bare) ? bare : equipped(bare, loadouts);
  const context = { game, rules, catalog, seconds: spec.moveTimeout };
  const players = await Promise.all(
    base.agents.map((each, role) => playerOf({ name: base.names[role], role }, each, context)),
  );
  const hasDice = rollsDice(game, rules, loadoutsOf(game, rules, loadouts));
  return {
    ...base,
    game,
    rules,
    mayLackChoices: spec.randomOpening > 0 || spec.starts !== undefined || !game.shortcuts?.alwaysHasChoices,
    players,
    loadouts,
    rollsDice: hasDice,
    open: spec.deals
      ? (seating, _, seed) => game.start(rules, { loadouts: bySeat(seating, loadouts), seed, deals: spec.deals })
      : hasDice
        ? (seating, i, seed) => opened(game, rules, bySeat(seating, loadouts), spec.starts?.[i], seed)
        : openerOf(game, rules, loadouts, spec.starts),
  };
}

function openerOf(
  game: SteppedGame,
  rules: unknown,
  loadouts: readonly unknown[],
  starts?: readonly Start[],
): SteppedMatch["open"] {
  const setupOf = memoised((seating: Seating) => ({ loadouts: bySeat(seating, loadouts) }));
  if (!starts) return (seating) => game.start(rules, setupOf(seating));
  const statesOf = memoised<Seating, State[]>(() => []);
  return (seating, i) => (statesOf(seating)[i] ??= opened(game, rules, setupOf(seating).loadouts, starts[i])).clone();
}

interface MatchContext {
  readonly game: Game;
  readonly rules: unknown;
  readonly catalog: Catalog;
  /** For one move. */
  readonly seconds: number;
}

async function playerOf(who: Pick<Player, "name" | "role">, spec: AgentSpec, match: MatchContext): Promise<Player> {
  const { game, rules, catalog, seconds } = match;
  const { mistakeRate = 0, without = [] } = spec;
  const kind = await catalog.agentKind(game, spec.type);
  const written = optionsOf(spec);
  const parse = (): unknown => deepFrozen(optionsSchemaOf(kind).parse(written));
  const options =
    kind.direct && isLanes(game)
      ? parsedOptions(rules as object).get(JSON.stringify([spec.type, written]), parse)
      : parse();
  const nested: Record<string, Player> = {};
  for (const option of kind.nested ?? [])
    nested[option] = await playerOf(who, (options as Record<string, AgentSpec>)[option], match);
  const { program } = spec.type === "process" ? await catalog.include(typesIn(spec)[0]) : {};
  const { shortcuts = {} } = game;
  const direct = Boolean(kind.direct && shortcuts.trusted && (without.length === 0 || shortcuts.permit));
  return {
    ...who,
    without,
    direct,
    countsTurns: kind.countsTurns === true || Object.values(nested).some(({ countsTurns }) => countsTurns),
    create(context) {
      const own = program ? ({ ...context, connect: () => connect(program, seconds) } as OwnContext) : context;
      const plain = kind.create(options, own, (option, seat) => {
        const explain = seat === context.seat ? context.explain : undefined;
        return seatNested(nested[option], option, { ...context, seat, explain });
      });
      const agent = mistakeRate === 0 ? plain : withMistakes(plain, mistakeRate, context.explain);
      return direct && without.length > 0 ? forbidding(agent, without, shortcuts) : agent;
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
