// The two sides with which a game begins.
import { Stream } from "../../../contract/rng.js";
import type { Trials } from "../battle/trials.js";
import type { CompiledRules } from "./compiled.js";
import { dealArmy, dealTypes, Deck } from "./deck.js";
import { Grid } from "./grid.js";
import type { LanesLoadout } from "./loadout.js";
import { Side } from "./side.js";

/** What one side brings to a game. */
export interface Outfit {
  readonly actionPoints: number;
  /** The types that it may use; without them, its whole deck. */
  readonly lawful?: readonly number[];
  /** Only where decks are dealt. It may have types that aren't lawful, for the units of a typed position. */
  readonly deck?: readonly number[];
  /** Only where armies are dealt: its type for each round, or 0. */
  readonly army?: readonly number[];
}

/** A loadout's units take the place of a dealt deck. Decks go with the seats, so agents that swap seats swap them too. */
export function outfitOf(
  compiled: CompiledRules,
  loadout: LanesLoadout | undefined,
  seed: number,
  seat: number,
): Outfit {
  const { typesByName, dealt } = compiled;
  const lawful = loadout?.units && [...new Set(loadout.units)].map((name) => typesByName.get(name) ?? 0);
  const actionPoints = loadout?.actionPoints ?? compiled.actionPoints;
  if (dealt === 0) return { actionPoints, lawful };
  const rng = new Stream(seed, 0, seat);
  if (!compiled.hasArmies) return { actionPoints, lawful, deck: lawful ?? dealTypes(compiled, dealt, rng) };
  const army = dealArmy(compiled, lawful, rng);
  const types = [...new Set(army)].filter((type) => type !== 0);
  // A deck can't be empty.
  return { actionPoints, army, deck: types.length > 0 ? types : [1] };
}

function sideOf(compiled: CompiledRules, { actionPoints, lawful, army }: Outfit, deck: Deck, trials: Trials): Side {
  const grid = Grid.empty(deck, compiled.lanes);
  const shown = compiled.simultaneous ? grid.copy() : grid;
  const side = new Side(compiled, grid, shown, trials, actionPoints, lawful ? deck.slotsOf(lawful) : deck.all, army);
  side.earn(1);
  return side;
}

export function sidesOf(compiled: CompiledRules, first: Outfit, second: Outfit): [Side, Side] {
  if (!first.deck || !second.deck) {
    const { deck, trials } = compiled.wholeTable;
    return [sideOf(compiled, first, deck, trials), sideOf(compiled, second, deck, trials)];
  }
  const decks = [new Deck(compiled, first.deck), new Deck(compiled, second.deck)];
  const trials = compiled.trialsBetween(decks[0], decks[1]);
  return [sideOf(compiled, first, decks[0], trials[0]), sideOf(compiled, second, decks[1], trials[1])];
}
