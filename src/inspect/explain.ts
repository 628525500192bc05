import type { Plan } from "../config/plan.js";
import { InputError } from "../contract/errors.js";
import { type Game, movesWritten } from "../contract/game.js";
import { firstMoveIn, formatMove, legalMoveOf, positionText, readMove, wordsOf } from "../contract/notation.js";
import { Stream } from "../contract/rng.js";
import { type Seat, type State } from "../contract/state.js";
import { tableOf } from "../contract/table.js";
import { agentNamed, settingsNamed } from "../engine/named-agent.js";
import { OPENING_ROUNDS } from "../games/lanes/agents/opening.js";
import { followsOpening } from "../games/lanes/text/positions.js";
import type { AgentSpec } from "../match/spec.js";
import type { Start } from "../match/start.js";
import { percent } from "../output/numbers.js";
import type { Block } from "../output/terminal.js";
import { counted, grouped, quoted } from "../util/text.js";
import { Adviser } from "./adviser.js";

const TURNS_SHOWN = 12;

export interface PositionQuestion {
  readonly agent?: string;
  readonly variant?: string;
  readonly position?: string;
  readonly round?: number;
  /** Played from the position, or else from the config's start. */
  readonly moves?: string;
  /** From 1: whose side the position is written from. */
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
  return { game: "lanes", agents: { documented: { type: "documented" } } };
}

/** The moves in a text, with spaces or semicolons between them, played on. */
function playText(game: Game, state: State, text: string): string[] {
  const played: string[] = [];
  const words = wordsOf(text).flatMap((word) => movesWritten(game, word.replace(/,$/, "")));
  for (let at = 0; at < words.length;) {
    const found = firstMoveIn(words, at, (move) => legalMoveOf(state, move));
    if (!found)
      throw new InputError(
        `moves: move ${played.length + 1}, ${quoted(words[at])}, is illegal: ${(readMove(state, words[at]) as { why: string }).why}`,
      );
    played.push(formatMove(state, found.move));
    state.play(found.move);
    at = found.end;
  }
  if (state.outcome) throw new InputError("moves: after them the game is over");
  if (state.toMove === "chance")
    throw new InputError(
      `moves: chance is to move after them; add one of its moves, such as ${formatMove(state, state.legalMoves()[0])}`,
    );
  return played;
}

function positionAsked(
  adviser: Adviser,
  agent: AgentSpec,
  { position, round, moves, seat }: PositionQuestion,
): [State, Start] {
  const { game, starts } = adviser.match;
  if ((position === undefined) !== (round === undefined)) throw new InputError("--position and --round go together");
  if (position === undefined && moves === undefined && !starts)
    throw new InputError("say which position to ask about: with --moves, or in Lanes with --position and --round");
  const named = adviser.seatNamed(seat, "--seat");
  const start: Start = position === undefined ? (starts?.[adviser.startIndex] ?? {}) : { position, round, seat };
  const withAgentIn = (own: Seat): [State, Start] => {
    const state = adviser.opened(own, start);
    if (position !== undefined) game.positions?.handTo(state, named);
    return [state, { ...start, moves: [...(start.moves ?? []), ...playText(game, state, moves ?? "")] }];
  };
  if (round !== undefined && moves === undefined && followsOpening(agent, round))
    throw new InputError(
      `--round ${round}: before round ${OPENING_ROUNDS + 1} the documented AI follows its opening script, whose memory a position doesn't hold; \`sparring replay DIR --game N --explain\` shows the opening`,
    );
  try {
    // Its loadout goes with the agent, which has the seat that is to move in the end.
    const asked = withAgentIn(named);
    adviser.demandSound(asked[0]);
    return asked[0].toMove === named ? asked : withAgentIn(asked[0].toMove as Seat);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message.replace(/^/gm, "--")) : error;
  }
}

export async function explainPosition(
  plan: Plan,
  question: PositionQuestion,
): Promise<{ explanation: Explanation; display: Block[] }> {
  const { config } = plan;
  const { agent: name = Object.keys(config.agents)[0], tries } = question;
  if (tries < 1 || tries > 1e6) throw new InputError(`--tries: expected 1 to the limit of 1,000,000, found ${tries}`);
  const settings = settingsNamed(plan, question.variant);
  const spec = await agentNamed(plan, settings, name, "--agent");
  const adviser = await Adviser.of(plan, settings, name, spec);
  const [start, history] = positionAsked(adviser, spec, question);

  const counts = new Map<string, { moves: string[]; count: number; first: number }>();
  for (let attempt = 0; attempt < tries; attempt++) {
    const moves = await adviser.turn(start, history, new Stream(config.seed, attempt));
    const entry = counts.get(moves.join("\n")) ?? { moves, count: 0, first: attempt };
    counts.set(moves.join("\n"), { ...entry, count: entry.count + 1 });
  }
  const ranked = [...counts.values()].sort((a, b) => b.count - a.count);
  const reasoning: string[] = [];
  let procedure: string | null = null;
  await adviser.turn(start, history, new Stream(config.seed, ranked[0].first), (line, facts) => {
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
    `How ${name}, in seat ${Number(start.toMove) + 1}, comes to its most frequent turn:`,
    ...reasoning.map((line) => `  ${line}`),
  ].join("\n");
  return {
    explanation: { procedure, turns, reasoning },
    display: [positionText(start), thinking, `Its turns in ${grouped(tries)} tries:`, shown, ...rest],
  };
}
