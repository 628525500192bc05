// The decks of a game that declares `units`. They follow from the game's seed, so whatever has that seed has them too.
import { member } from "../util/json.js";
import { Stream } from "./rng.js";
import { allSeats, MAX_SEATS } from "./seats.js";
import type { Seat } from "./state.js";

/** What the rules of a game gain by its `units`. */
export interface UnitRules<Unit = unknown> {
  /** The types, by name. */
  readonly units: Readonly<Record<string, Unit>>;
  /** Each seat is dealt so many different types. */
  readonly deck?: number;
}

/** What one game is started with. */
export interface Setup<Loadout = unknown> {
  /** By seat. */
  readonly loadouts: readonly Loadout[];
  /** Its dice and its decks follow from this. Default: 0. */
  readonly seed?: number;
  /** For each seat, which of the seed's deals it gets. Default: 0. */
  readonly deals?: readonly number[];
}

/** The game's own `rng` has the purpose 0. */
const DECKS = 1;

/** So many different ones of `types`, counted from 0, each as likely as the next. */
export function dealtTypes(types: number, size: number, seed: number, seat: Seat, deal = 0): number[] {
  const rng = new Stream(seed, deal * MAX_SEATS + seat, DECKS);
  const dealt = new Set<number>();
  while (dealt.size < Math.min(size, types)) dealt.add(rng.int(types));
  return [...dealt];
}

/** The types that a loadout has in place of a dealt deck. */
export const ownTypesIn = (loadout: unknown): string[] | undefined => member(loadout, "units") as string[] | undefined;

/** By seat. It reads the seed only where decks are dealt. */
export function decksOf({ units, deck }: UnitRules, seats: number, setup: Setup): string[][] {
  const names = Object.keys(units);
  return allSeats(seats).map((seat) => {
    const dealt = deck && dealtTypes(names.length, deck, setup.seed ?? 0, seat, setup.deals?.[seat]);
    return [...(ownTypesIn(setup.loadouts[seat]) ?? (dealt ? dealt.map((type) => names[type]) : names))];
  });
}
