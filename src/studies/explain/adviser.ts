import { matchOf, setupOf } from "../../config/match.js";
import type { Plan } from "../../config/plan.js";
import { withPlace } from "../../config/plugins.js";
import type { Settings } from "../../config/settings.js";
import type { Variant } from "../../config/variants.js";
import type { Agent, AgentSpec, Explain } from "../../core/agent.js";
import { InputError, RunError } from "../../core/errors.js";
import { formatMove } from "../../core/notation.js";
import { IllegalMove, watched } from "../../core/player.js";
import { createPulse } from "../../core/pulse.js";
import type { Match } from "../../core/referee.js";
import { type Rng, Stream } from "../../core/rng.js";
import type { Seat, State } from "../../core/state.js";
import { quoted, suggestion } from "../../core/text.js";

/** The variant that a flag names; without one, the config's own rules and agents. */
export function settingsNamed({ config, variants }: Plan, name?: string): Settings {
  const variant = variants.find((each: Variant) => each.name === name);
  if (name === undefined || variant)
    return variant?.settings ?? { rules: config.rules, agents: config.agents, randomOpening: config.randomOpening };
  throw new InputError(
    `--variant: unknown variant ${quoted(name)}; ${suggestion(
      name,
      variants.map((each) => each.name),
    )}`,
  );
}

/** One agent, asked about positions on this thread rather than playing a study. */
export class Adviser {
  private readonly pulse = createPulse();

  private constructor(readonly match: Match) {}

  static async of(plan: Plan, settings: Settings, name: string, spec: AgentSpec): Promise<Adviser> {
    return new Adviser(
      await matchOf(setupOf(plan, { ...settings, agents: { [name]: spec } }, [name, name]), plan.catalog),
    );
  }

  /** A new agent, which takes the real state and sees only its view of it. */
  sit(seat: Seat, explain?: Explain): Agent {
    const { game, rules, players, createAgent, seed } = this.match;
    const blaming = <T>(work: () => T): T => {
      try {
        return work();
      } catch (error) {
        const deed =
          error instanceof IllegalMove
            ? `made an illegal move: ${error.message}`
            : `threw an error: ${withPlace(error)}`;
        throw new RunError(`the agent ${quoted(players[0].name)} ${deed}`);
      }
    };
    const agent = blaming(() =>
      watched(players[0], { game, rules, seat, explain, createAgent }, new Stream(seed, 0, 254), this.pulse),
    );
    return { choose: (state, rng) => blaming(() => agent.choose(state, rng)) };
  }

  /** The moves of one whole turn from `start`, which stays as it is. */
  turn(start: State, rng: Rng, explain?: Explain): string[] {
    const state = start.clone();
    const agent = this.sit(start.toMove as Seat, explain);
    const moves: string[] = [];
    do {
      const move = agent.choose(state, rng);
      moves.push(formatMove(state, move));
      explain?.(`→ ${moves[moves.length - 1]}`);
      state.play(move);
    } while (!state.outcome && state.turns === start.turns && state.toMove === start.toMove);
    return moves;
  }
}
