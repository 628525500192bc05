import type { Plan } from "../config/plan.js";
import { InputError } from "../contract/errors.js";
import { positionText } from "../contract/notation.js";
import { Stream } from "../contract/rng.js";
import type { Seat } from "../contract/state.js";
import { tableOf } from "../contract/table.js";
import { agentNamed } from "../engine/named-agent.js";
import { toolsOf, USUAL_GAME } from "../games/registry.js";
import { percent } from "../output/numbers.js";
import type { Block } from "../output/terminal.js";
import { counted, grouped } from "../util/text.js";
import { Adviser, settingsNamed } from "./adviser.js";

const TURNS_SHOWN = 12;

export interface PositionQuestion {
  readonly agent?: string;
  readonly variant?: string;
  readonly position: string;
  readonly round: number;
  /** From 1. */
  readonly seat: number;
  readonly tries: number;
}

/** What `explain --json` prints. */
interface Explanation {
  readonly procedure: string | null;
  /** Every turn that came up, the most frequent first. */
  readonly turns: readonly { readonly moves: readonly string[]; readonly share: number }[];
  /** The agent's reasoning on its way to the first of them. */
  readonly reasoning: readonly string[];
}

/** What is asked when no config is given. */
export function usualExplainConfig(): object {
  const type = toolsOf(USUAL_GAME).usualAgent ?? "random";
  return { game: USUAL_GAME.name, agents: { [type]: { type } } };
}

export async function explainPosition(
  plan: Plan,
  question: PositionQuestion,
): Promise<{ explanation: Explanation; display: Block[] }> {
  const { game, config } = plan;
  const { agent: name = Object.keys(config.agents)[0], round, tries } = question;
  const { positions } = toolsOf(game);
  if (!positions)
    throw new InputError(
      `positions of ${game.name} can't be typed; see an agent's reasoning with \`sparring replay DIR --game N --explain\``,
    );
  if (tries < 1 || tries > 1e6) throw new InputError(`--tries: expected 1 to the limit of 1,000,000, found ${tries}`);
  const settings = settingsNamed(plan, question.variant);
  const spec = await agentNamed(plan, settings, name, "--agent");
  const adviser = await Adviser.of(plan, settings, name, spec);
  const start = positions.parse(question.position, adviser.match.rules, round, (question.seat - 1) as Seat);
  const refusal = positions.refusal(spec, round);
  if (refusal)
    throw new InputError(`--round ${round}: ${refusal}; \`sparring replay DIR --game N --explain\` shows the opening`);

  const counts = new Map<string, { moves: string[]; count: number; first: number }>();
  for (let attempt = 0; attempt < tries; attempt++) {
    const moves = adviser.turn(start, new Stream(config.seed, attempt));
    const entry = counts.get(moves.join("\n")) ?? { moves, count: 0, first: attempt };
    counts.set(moves.join("\n"), { ...entry, count: entry.count + 1 });
  }
  const ranked = [...counts.values()].sort((a, b) => b.count - a.count);
  const reasoning: string[] = [];
  let procedure: string | null = null;
  adviser.turn(start, new Stream(config.seed, ranked[0].first), (line, facts) => {
    reasoning.push(line);
    procedure ??= facts?.procedure ?? null;
  });

  const turns = ranked.map(({ moves, count }) => ({ moves, share: count / tries }));
  const shown = tableOf(
    "turns",
    turns.slice(0, TURNS_SHOWN).map(({ moves, share }) => ({ share: percent(share), turn: moves.join("  ") })),
  );
  const rest =
    turns.length > TURNS_SHOWN
      ? [`… and ${counted(turns.length - TURNS_SHOWN, "rarer turn")}; --json lists them all.`]
      : [];
  const thinking = [
    `How ${name}, in seat ${question.seat}, comes to its most frequent turn:`,
    ...reasoning.map((line) => `  ${line}`),
  ].join("\n");
  return {
    explanation: { procedure, turns, reasoning },
    display: [positionText(start), thinking, `Its turns in ${grouped(tries)} tries:`, shown, ...rest],
  };
}
