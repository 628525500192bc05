import { matchOf, setupOf } from "../../config/match.js";
import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import type { AgentSpec, Explain } from "../../core/agent.js";
import { InputError } from "../../core/errors.js";
import { everyDraw } from "../../core/every-draw.js";
import { formatMove } from "../../core/notation.js";
import type { Positions } from "../../core/porting.js";
import { createPulse } from "../../core/pulse.js";
import { agentSeatOf, type Observer, Referee } from "../../core/referee.js";
import type { Move, Seat, State } from "../../core/state.js";
import { type Row, type Table, tableOf } from "../../core/table.js";
import { quoted } from "../../core/text.js";
import { markdownText } from "../../output/safe-text.js";
import { agentNamed } from "../named-agent.js";
import { Adviser, settingsNamed } from "./adviser.js";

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

  readonly explain: Explain = (_, facts = {}) => void this.said.push(...Object.entries(facts));

  move(state: State, _: Move, turn: number): void {
    const { facts } = (this.turns[turn] ??= { ...this.positions.format(state), seat: state.toMove as Seat, facts: {} });
    for (const [key, value] of this.said.splice(0)) facts[key] = key in facts ? `${facts[key]}, ${value}` : value;
  }
}

/** An agent's description, and decisions to test a port of it against. */
export async function exportAgent(
  plan: Plan,
  name: string,
  variant?: string,
): Promise<{ strategy: string; decisions: Table }> {
  const { blueprint, positions } = plan.game;
  const settings = settingsNamed(plan, variant);
  const spec = await agentNamed(plan, settings, name, "--agent");
  if (!blueprint || !positions) throw new InputError(`${plan.game.name} has no agent that can be exported`);
  if (spec.type !== blueprint.type)
    throw new InputError(
      `--agent: only the type ${quoted(blueprint.type)} can be exported, and ${quoted(name)} is ${quoted(spec.type)}`,
    );

  const flawless = { ...spec, mistakeRate: 0 };
  const adviser = await Adviser.of(plan, settings, name, flawless);
  const rows = evenly(await turnsPlayed(plan, settings, flawless, positions)).map(
    ({ round, seat, position, facts }): Row => {
      const start = positions.parse(position, adviser.match.rules, round, seat);
      const moves = everyDraw((rng) => formatMove(start, adviser.sit(seat).choose(start, rng)));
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
    const setup = {
      ...setupOf(plan, { ...settings, agents: { agent, opponent } }, ["agent", "opponent"]),
      swapSeats: true,
    };
    const log = new TurnLog(positions);
    const referee = new Referee(await matchOf(setup, plan.catalog), createPulse(), log);
    for (let index = 0; index < GAMES_PER_OPPONENT; index++) {
      referee.play(index);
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
