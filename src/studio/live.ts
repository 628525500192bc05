import { NO_RERUN } from "../engine/answers.js";
import { matchSpecOf } from "../config/match-specs.js";
import type { Plan } from "../config/plan.js";
import type { Seat } from "../contract/state.js";
import { rowsOf } from "../contract/table.js";
import { executeStudy } from "../engine/execute.js";
import { Session } from "../engine/session.js";
import type { Matchup } from "../match/spec.js";
import { countStarts, evenPairs } from "../match/start.js";
import { signed } from "../output/numbers.js";
import { inPercent, scoreWithInterval } from "../output/words.js";
import { toneOf, verdictInWords } from "../report/charts/verdicts.js";
import { resultCounts, rateOf, distinctGames } from "../runner/tally/figures.js";
import { seatsIn } from "../runner/tally/places.js";
import { type Tally, gamesOf, EMPTY_TALLY, mergeTallies } from "../runner/tally/tally.js";
import { Pool } from "../runner/threads/pool.js";
import { balanceStudy, SIDE_GAMES } from "../studies/balance/balance.js";
import { isUnit, nameOf } from "../studies/balance/features.js";
import { judgeOf } from "../studies/balance/judge.js";
import { matchupAnswers } from "../studies/run/answers.js";
import { scoreIn } from "../studies/search/jobs.js";
import { type Comparison, comparisons } from "../studies/search/validation.js";
import { usualBudget } from "../studies/worth/appraise.js";
import { dealtTableOf } from "../studies/worth/table.js";
import { memoised } from "../util/memo.js";
import { commandFor, findingView, plainPlan } from "./commands.js";
import type { LiveView, Standing } from "./protocol.js";
import { Workspace } from "./workspace.js";

/** The pairs after which a figure is shown: the first at once, and the last good to a point. */
const LOOKS = [8, 48, 200, 600, 1400, 2400, 3600, 5000];
const GOOD_TO = 0.01;
const MOST_MATCHUPS = 8;
const BALANCE_LOOKS = [300, 2000, 10_000];
/** A dealt table takes some twenty games for each of these, and slower ones. */
const DEALT_LOOKS = [60, 400, 2000, 10_000];

type Figures = Omit<LiveView, "version">;

/** The saved version's games change only with it. By the job that played them. */
const savedTallies = memoised<Plan, Map<string, Tally>>(() => new Map());

function standingOf(opponent: string, seat: Seat, now: Tally, saved?: Tally, comparison?: Comparison): Standing {
  const sharesOf = (tally: Tally): number[] =>
    (seat === 0 ? resultCounts(tally) : resultCounts(tally).reverse()).map((count) => count / gamesOf(tally));
  return {
    opponent,
    shares: sharesOf(now),
    wins: inPercent(sharesOf(now)[2]),
    score: scoreWithInterval(scoreIn(now, seat)),
    saved: saved &&
      comparison && {
        wins: inPercent(sharesOf(saved)[2]),
        change: `${signed(100 * (sharesOf(now)[2] - sharesOf(saved)[2]), 1)} points`,
        verdict: comparison.verdict,
      },
  };
}

/** One agent's matchups, ever more exactly, on the games that `run` would play. */
export async function* standings(
  pool: Pool,
  workspace: Workspace,
  agent: string,
  signal: AbortSignal,
): AsyncGenerator<Figures> {
  const { draft, saved, canUndo } = workspace;
  const { plan } = draft;
  const plugins = [...plan.catalog.plugins.values(), ...saved.plan.catalog.plugins.values()];
  const session = new Session(pool.allow(plugins), undefined, undefined, signal);
  const matchups = plan.matchups.filter((names) => names.includes(agent)).slice(0, MOST_MATCHUPS);
  const labels = matchups.map(([first, second]) => ({
    variant: "default",
    opponent: first === agent ? second : first,
    inPool: true,
    seat: first === agent ? (0 as const) : (1 as const),
  }));
  const known = savedTallies(saved.plan);
  const played = async (own: Plan, names: Matchup, from: number, to: number): Promise<Tally> => {
    const key = JSON.stringify([names, from]);
    const job = { spec: matchSpecOf(own, own.config, names), variant: "default", from, to, collect: { byPair: true } };
    const tally = (own === saved.plan && known.get(key)) || (await session.playAll([job]))[0];
    if (own === saved.plan) known.set(key, tally);
    return tally;
  };
  const wasThere = (names: Matchup): boolean =>
    canUndo && names.every((name) => Object.hasOwn(saved.plan.config.agents, name));
  let now = matchups.map(() => EMPTY_TALLY);
  let old = matchups.map(() => EMPTY_TALLY);
  const starts = countStarts(plan.config.start);
  const looks = [...new Set(LOOKS.map((pairs) => evenPairs(Math.max(pairs, starts), starts)))];
  for (const [look, to] of looks.entries()) {
    const more = (own: Plan, sums: Tally[], isWanted: (names: Matchup) => boolean): Promise<Tally[]> =>
      Promise.all(
        matchups.map(async (names, i) =>
          isWanted(names) ? mergeTallies(sums[i], await played(own, names, looks[look - 1] ?? 0, to)) : sums[i],
        ),
      );
    const [nowSums, oldSums] = await Promise.all([more(plan, now, () => true), more(saved.plan, old, wasThere)]);
    now = nowSums;
    old = oldSums;
    const before = old.map((tally, i) => (gamesOf(tally) > 0 ? tally : now[i]));
    const changes = comparisons(labels, before, now);
    const tallied = matchups.map(([first, opponent], i) => ({
      variant: "default",
      agent: first,
      opponent,
      firstGame: 1,
      distinctGames: distinctGames(now[i]),
      tally: now[i],
    }));
    const isDone =
      look === looks.length - 1 ||
      (to >= 200 && now.map((tally) => rateOf(tally, "win_rate")).every(({ low, high }) => high - low <= 2 * GOOD_TO));
    yield {
      games: 2 * to,
      isDone,
      command: commandFor("run", workspace, { games: 2 * to }),
      // Alone, an agent that meets itself has nobody to win against.
      standings: labels.flatMap(({ opponent, seat }, i) =>
        opponent === agent && seatsIn(now[i]) === 1
          ? []
          : standingOf(opponent, seat, now[i], wasThere(matchups[i]) ? old[i] : undefined, changes[i]),
      ),
      answers: matchupAnswers(tallied, NO_RERUN),
    };
    if (isDone) return;
  }
}

/** The flags of ever longer runs of `balance`. */
function balanceLooks(plan: Plan): { games: number; budget?: number }[] {
  const table = dealtTableOf(plan, plan.variants[0].settings);
  if (!table) return BALANCE_LOOKS.map((games) => ({ games }));
  // More games than these would go to the other matchups too.
  return DEALT_LOOKS.map((games) =>
    games > SIDE_GAMES ? { games: SIDE_GAMES, budget: usualBudget(games, table) } : { games },
  );
}

/** The verdicts of `balance` on each unit type, until they are sure. */
export async function* verdicts(pool: Pool, workspace: Workspace, signal: AbortSignal): AsyncGenerator<Figures> {
  const { plan } = workspace.draft;
  const judge = judgeOf(plan, undefined);
  const looks = balanceLooks(plainPlan(plan));
  for (const look of looks) {
    const own = plainPlan(plan, look.games);
    const { tables, answers } = await executeStudy(own, balanceStudy(own, { budget: look.budget }), { pool, signal });
    const rows = rowsOf(tables[0]).filter(({ agent, feature }) => agent === judge && isUnit(String(feature)));
    const isDone = look === looks.at(-1) || rows.every(({ sure }) => sure === "yes");
    const isDealt = tables.some(({ name }) => name === "worth");
    yield {
      games: isDealt ? Number(rows[0].games) : look.games,
      isDealt,
      isDone,
      answers: answers.map((answer) => findingView(answer, own)),
      command: commandFor("balance", workspace, look),
      verdicts: Object.fromEntries(
        rows.map((row) => [nameOf(String(row.feature)), { verdict: verdictInWords(row), tone: toneOf(row.verdict) }]),
      ),
    };
    if (isDone) return;
  }
}
