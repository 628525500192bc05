import type { Job } from "../../runner/job.js";
import { type Tally, mergeTallies, EMPTY_TALLY } from "../../runner/tally/tally.js";
import { Arena } from "./arena.js";

/** What a search is after. */
export interface Quest<T> {
  /** The matchups that tell how good a candidate is, with their pairs still to be set. All have equally many. */
  jobs(candidate: T): Job[];
  /** Higher is better, in about the units of a score. */
  value(tallies: readonly Tally[], candidate: T): number;
}

export interface Climb<T> extends Quest<T> {
  /** A near neighbour. */
  vary(parent: T): T;
  /** Challengers that it takes up to this many games to find. */
  scout?(leader: T, games: number): Promise<T[]>;
  /** Told after each generation who leads. It returns true to end the search. */
  report(leader: Entrant<T>): boolean;
}

export interface Entrant<T> {
  readonly candidate: T;
  readonly tallies: readonly Tally[];
  readonly value: number;
}

const FINALISTS = 3;

/** The heats of a race: how many of a field start in each, and how many times the first heat's pairs they play. */
const heatsOf = (field: number): [runners: number, length: number][] => [
  [field, 1],
  [Math.min(field, Math.max(FINALISTS, Math.ceil(field / 3))), 2],
  [Math.min(field, FINALISTS), 6],
];

/** The games that a race takes for each matchup and each pair of its first heat. */
export const costOfRace = (field: number): number =>
  2 * heatsOf(field).reduce((sum, [runners, length]) => sum + runners * length, 0);

/** Plays a field on shared luck, and drops the weak early. The first one stays to the end. Returns the finalists, best first. */
export async function race<T>(
  arena: Arena,
  quest: Quest<T>,
  field: readonly T[],
  pairs: number,
): Promise<Entrant<T>[]> {
  let entrants = field.map((candidate): Entrant<T> => ({ candidate, tallies: [], value: 0 }));
  const ranked = (some: Entrant<T>[]): Entrant<T>[] => some.sort((a, b) => b.value - a.value);
  for (const [runners, length] of heatsOf(field.length)) {
    entrants = [entrants[0], ...ranked(entrants.slice(1))].slice(0, runners);
    const played = await arena.play(
      entrants.map(({ candidate }) => quest.jobs(candidate)),
      length * pairs,
    );
    entrants = entrants.map(({ candidate, tallies: earlier }, i) => {
      const tallies = played[i].map((tally, j) => mergeTallies(earlier[j] ?? EMPTY_TALLY, tally));
      return { candidate, tallies, value: quest.value(tallies, candidate) };
    });
  }
  return ranked(entrants);
}

export const distinct = <T>(items: readonly T[]): T[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

/** Early steps are large and show in few games; late ones need this many times more. */
const GROWTH = 4;
const FIELD = 24;
const LEAST_PAIRS = 10;

/** Hill climbing within a budget: the finalists of each race breed the field of the next. */
export async function climb<T>(
  arena: Arena,
  quest: Climb<T>,
  starts: readonly T[],
  budget: number,
  generations: number,
): Promise<T> {
  const { session, rng } = arena;
  const end = session.played + budget;
  const matchups = quest.jobs(starts[0]).length;
  // A small budget is better spent on more generations of a few candidates.
  const size = Math.max(4, Math.min(FIELD, Math.floor(Math.sqrt(budget / matchups) / 5)));
  const cost = matchups * costOfRace(size) * (quest.scout ? 1.25 : 1);
  let parents = distinct(starts);
  for (;;) {
    const left = end - session.played;
    const planned = ((budget / generations / cost) * GROWTH ** (1 - left / budget) * Math.log(GROWTH)) / (GROWTH - 1);
    // A scout looks for lines that repeat, and one game of those says it all.
    const wanted = Math.max(planned, quest.scout ? 1 : Math.min(LEAST_PAIRS, budget / cost));
    const pairs = Math.min(Math.max(1, Math.round(wanted)), Math.floor(left / cost));
    if (pairs < Math.max(1, wanted / 2)) return parents[0];
    let field = distinct([...parents, ...((await quest.scout?.(parents[0], (pairs * cost) / 5)) ?? [])]).slice(0, size);
    for (let tries = 0; field.length < size && tries < 4 * size; tries++)
      field = distinct([...field, quest.vary(parents[rng.next() < 0.6 ? 0 : rng.int(parents.length)])]);
    const finalists = await race(arena, quest, field, pairs);
    parents = finalists.map(({ candidate }) => candidate);
    if (quest.report(finalists[0])) return parents[0];
  }
}

/** How a candidate is taken apart. Dropping a part leaves the earlier ones in their places. */
export interface Parts<T> {
  count(candidate: T): number;
  without(candidate: T, part: number): T;
  /** In place of "it loses nothing measurable". */
  isSame?(tallies: readonly Tally[], without: readonly Tally[]): boolean;
}

/** Drops each part that gains nothing measurable, the last first. */
export async function pruned<T>(arena: Arena, quest: Quest<T>, parts: Parts<T>, start: T, budget: number): Promise<T> {
  const count = parts.count(start);
  const matchups = quest.jobs(start).length;
  const pairs = Math.floor(budget / (4 * matchups * count));
  // About half the error of a difference.
  const slack = 0.2 / Math.sqrt(pairs * matchups);
  let kept = start;
  for (let part = count - 1; part >= 0 && pairs > 0; part--) {
    const simpler = parts.without(kept, part);
    const [whole, less] = await arena.play([quest.jobs(kept), quest.jobs(simpler)], pairs);
    if (parts.isSame?.(whole, less) ?? quest.value(less, simpler) >= quest.value(whole, kept) - Math.min(slack, 0.01))
      kept = simpler;
  }
  return kept;
}
