import { matchSpecOf } from "../../config/match-specs.js";
import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import type { Explain } from "../../contract/agent.js";
import { InputError } from "../../contract/errors.js";
import { formatMove } from "../../contract/notation.js";
import type { Seat, State } from "../../contract/state.js";
import { type Row, type Table, tableOf } from "../../contract/table.js";
import { agentNamed, settingsNamed } from "../../engine/named-agent.js";
import { toolsOf } from "../../games/registry.js";
import type { Positions } from "../../games/tools/positions.js";
import { FACTS_ONLY } from "../../match/agent-kind.js";
import type { Observer } from "../../match/game-run.js";
import { IDLE_HEARTBEAT } from "../../match/heartbeat.js";
import { agentSeatOf, Referee } from "../../match/referee.js";
import type { AgentSpec } from "../../match/spec.js";
import { markdownText } from "../../output/safe-text.js";
import { matchOf } from "../../runner/prepare.js";
import { quoted } from "../../util/text.js";
import { Adviser } from "../adviser.js";
import { everyDraw } from "./every-draw.js";

const GAMES_PER_OPPONENT = 1500;
const ROWS = 300;
const COLUMNS = ["round", "seat", "position", "held", "threatened", "procedure", "fallback", "first_moves"];

interface Met {
  readonly round: number;
  readonly seat: Seat;
  readonly position: string;
  /** What the agent said of its turn. */
  readonly facts: Record<string, string>;
}

/** Keeps the start of each turn, with the facts that its agent gave on the way through it. */
class TurnLog implements Observer {
  readonly turns: Met[] = [];
  private readonly said: [string, string][] = [];

  constructor(private readonly positions: Positions) {}

  readonly explain: Explain = Object.assign(
    (_: string, facts: Met["facts"] = {}) => void this.said.push(...Object.entries(facts)),
    { [FACTS_ONLY]: true },
  );

  turn(state: State): void {
    this.turns.push({ ...this.positions.format(state), seat: state.toMove as Seat, facts: {} });
  }

  move(): void {
    const { facts } = this.turns[this.turns.length - 1];
    for (const [key, value] of this.said.splice(0)) facts[key] = key in facts ? `${facts[key]}, ${value}` : value;
  }
}

/** An agent's description, and decisions to test a port of it against. */
export async function exportAgent(
  plan: Plan,
  name: string,
  variant?: string,
): Promise<{ strategy: string; decisions: Table }> {
  const { blueprint, positions } = toolsOf(plan.game);
  const settings = settingsNamed(plan, variant);
  const spec = await agentNamed(plan, settings, name, "--agent");
  if (!blueprint || !positions) throw new InputError(`${plan.game.name} has no agent that can be exported`);
  if (spec.type !== blueprint.type)
    throw new InputError(
      `--agent: only the type ${quoted(blueprint.type)} can be exported, and ${quoted(name)} is ${quoted(spec.type)}`,
    );

  const flawless = { ...spec, mistakeRate: 0, noise: undefined };
  const adviser = await Adviser.of(plan, settings, name, flawless);
  const rows = evenly(await turnsPlayed(plan, settings, flawless, positions)).map(
    ({ round, seat, position, facts }): Row => {
      const start = adviser.opened(seat, { position, round, seat: seat === 0 ? 1 : 2 });
      positions.handTo(start, seat);
      const moves = everyDraw((rng) => formatMove(start, adviser.nextMove(adviser.sit(seat, rng, { start }))));
      const { held, threatened, procedure, fallback = null } = facts;
      return {
        round,
        seat: seat + 1,
        position,
        held: Number(held),
        threatened: Number(threatened),
        procedure,
        fallback,
        first_moves: [...new Set(moves)].sort().join(" | "),
      };
    },
  );
  return {
    strategy: blueprint.describe(name, spec, settings.rules, markdownText),
    decisions: tableOf("decisions", rows, COLUMNS),
  };
}

/** The turns that an agent meets against itself and the baselines, grouped by what it does in them. */
async function turnsPlayed(plan: Plan, settings: Settings, agent: AgentSpec, positions: Positions): Promise<Met[][]> {
  const groups = new Map<string, Map<string, Met>>();
  for (const opponent of [agent, { type: "greedy" }, { type: "random" }]) {
    const spec = {
      ...matchSpecOf(plan, { ...settings, agents: { agent, opponent } }, ["agent", "opponent"]),
      swapSeats: true,
      starts: undefined,
    };
    const log = new TurnLog(positions);
    const referee = new Referee(await matchOf(spec, plan.catalog), IDLE_HEARTBEAT, log);
    for (let index = 0; index < GAMES_PER_OPPONENT; index++) {
      referee.begin(index).playOut();
      for (const turn of log.turns.splice(0)) {
        const { held, threatened, fallback, procedure } = turn.facts;
        if (turn.seat !== agentSeatOf(index, true) || procedure === undefined) continue;
        const kind = JSON.stringify([held, threatened, fallback]);
        const group = groups.get(kind) ?? new Map<string, Met>();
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
