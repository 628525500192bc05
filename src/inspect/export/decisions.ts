import { matchSpecOf } from "../../config/match-specs.js";
import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import type { Explain } from "../../contract/agent.js";
import { Stream } from "../../contract/rng.js";
import type { Seat } from "../../contract/state.js";
import { type Row, type Table, tableOf } from "../../contract/table.js";
import { writtenTurnOf } from "../../games/lanes/portable/turn.js";
import type { LanesState } from "../../games/lanes/state.js";
import { positions } from "../../games/lanes/text/positions.js";
import { FACTS_ONLY } from "../../match/agent-kind.js";
import type { Observer } from "../../match/game-run.js";
import { IDLE_HEARTBEAT } from "../../match/heartbeat.js";
import { Referee } from "../../match/referee.js";
import type { AgentSpec } from "../../match/spec.js";
import { steppedMatchOf } from "../../runner/prepare.js";
import { everyDraw } from "./every-draw.js";
import type { Exported } from "./export.js";

const GAMES_PER_OPPONENT = 1000;
/** A turn takes longer the more moves there are to weigh. So on a large board, the games end after this many. */
const OPTIONS_PER_OPPONENT = 1_500_000;
const ROWS = 300;

interface LoggedTurn {
  readonly round: number;
  readonly seat: Seat;
  readonly position: string;
  /** What the agent said of its turn. */
  readonly facts: Record<string, string>;
}

/** Keeps the start of each turn, with the facts that its agent gave on the way through it. */
class TurnLog implements Observer {
  readonly turns: LoggedTurn[] = [];
  /** The legal first moves of all turns so far. */
  options = 0;
  private readonly said: [string, string][] = [];

  readonly explain: Explain = Object.assign(
    (_: string, facts: LoggedTurn["facts"] = {}) => void this.said.push(...Object.entries(facts)),
    { [FACTS_ONLY]: true },
  );

  turn(state: LanesState): void {
    this.options += state.legalMoves().length;
    this.turns.push({ ...positions.format(state), seat: state.toMove, facts: {} });
  }

  move(): void {
    const { facts } = this.turns[this.turns.length - 1];
    for (const [key, value] of this.said.splice(0)) facts[key] = key in facts ? `${facts[key]}, ${value}` : value;
  }
}

/** An agent without its mistakes, whose turns can be listed. */
export const flawless = (agent: AgentSpec): AgentSpec => ({ ...agent, mistakeRate: 0, noise: undefined });

/** Decisions to test a port of an agent against. */
export async function decisionsOf({ plan, settings, rules }: Exported, spec: AgentSpec): Promise<Table> {
  const agent = flawless(spec);
  const rng = new Stream(plan.config.seed);
  const rows = evenly(await turnsPlayed(plan, settings, agent)).map(({ round, seat, position, facts }): Row => {
    const typed = { position, round, seat };
    const moves = everyDraw((draws) => writtenTurnOf(agent, rules, typed, draws).next().value as string);
    const { procedure, fallback = null } = facts;
    const [held, threatened] = [/(^| )KI\dBasis/g, /(^| )\dBasis/g].map((mark) => position.match(mark)?.length ?? 0);
    const first_moves = [...new Set(moves)].sort().join(" | ");
    const example_turn = [...writtenTurnOf(agent, rules, typed, rng)].join(" ");
    const situation = { round, seat: seat + 1, position, held, threatened };
    return { ...situation, procedure, fallback, first_moves, example_turn, answer: null };
  });
  return tableOf("decisions", rows);
}

/** The turns that an agent meets against itself and the baselines, grouped by what it does in them. */
async function turnsPlayed(plan: Plan, settings: Settings, agent: AgentSpec): Promise<LoggedTurn[][]> {
  const groups = new Map<string, Map<string, LoggedTurn>>();
  for (const opponent of [agent, { type: "greedy" }, { type: "random" }]) {
    const spec = {
      ...matchSpecOf(plan, { ...settings, randomOpening: 0, agents: { agent, opponent } }, ["agent", "opponent"]),
      swapSeats: true,
      starts: undefined,
    };
    const log = new TurnLog();
    const referee = new Referee(await steppedMatchOf(spec, plan.catalog), IDLE_HEARTBEAT, log);
    for (let index = 0; index < GAMES_PER_OPPONENT && log.options < OPTIONS_PER_OPPONENT; index++) {
      await referee.begin(index).playOut();
      for (const turn of log.turns.splice(0)) {
        const { held, threatened, fallback, procedure } = turn.facts;
        if (turn.seat !== index % 2) continue;
        if (procedure === undefined) turn.facts.procedure = agent.type === "greedy" ? "greedy" : "opening";
        const kind = JSON.stringify(procedure === undefined ? [turn.round] : [held, threatened, fallback]);
        const group = groups.get(kind) ?? new Map<string, LoggedTurn>();
        if (group.size < ROWS) groups.set(kind, group.set(turn.position, turn));
      }
    }
  }
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => [...group.values()]);
}

/** As many from each group as it takes to have enough in all, so that the rarest is there too. */
function evenly<T>(groups: readonly T[][]): T[] {
  let each = 1;
  while (each < ROWS && groups.reduce((sum, { length }) => sum + Math.min(length, each), 0) < ROWS) each++;
  return groups.flatMap((group) => group.slice(0, each));
}
