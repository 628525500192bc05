import { defineGame, type Outcome, type Rng, type Seat, type State, z } from "sparring";
import {
  availableMoves,
  ended,
  type GameState,
  move,
  MoveName,
  Phase,
  setup,
  stripSecret,
} from "take6-engine/dist/index.js";
import { getCard } from "take6-engine/dist/src/card.js";

const DECK = Array.from({ length: 104 }, (_, i) => getCard(i + 1));

/** One deal of Take 6. The engine has all the rules. A move is the number of a card, or of the row to take. */
export class Take6 implements State<number> {
  constructor(readonly table: GameState) {}

  /** All choose their cards at once. Here they take turns, and `view` hides what the others chose. */
  get toMove(): Seat {
    return Math.max(
      0,
      this.table.players.findIndex((player) => player.availableMoves),
    );
  }

  get outcome(): Outcome | undefined {
    return ended(this.table) ? { scores: this.table.players.map((_, seat) => this.metrics(seat).points) } : undefined;
  }

  private get offer() {
    return this.table.players[this.toMove]?.availableMoves ?? {};
  }

  legalMoves(): number[] {
    const { chooseCard, placeCard = [] } = this.offer;
    return chooseCard?.map((card) => card.number) ?? placeCard.map(({ row }) => row + 1);
  }

  play(number: number): void {
    if (this.offer.chooseCard) move(this.table, { name: MoveName.ChooseCard, data: getCard(number) }, this.toMove);
    else this.place({ row: number - 1, replace: true });
    // A card that fits a row leaves no choice.
    while (this.offer.placeCard?.length === 1) this.offer.placeCard.forEach((only) => this.place(only));
  }

  private place(data: { row: number; replace: boolean }): void {
    move(this.table, { name: MoveName.PlaceCard, data }, this.toMove);
  }

  clone(): Take6 {
    const [a, b, c, d] = this.table.rows;
    const players = this.table.players.map((each) => ({ ...each, hand: [...each.hand], discard: [...each.discard] }));
    const table: GameState = { ...this.table, players, rows: [[...a], [...b], [...c], [...d]], log: [] };
    // The engine's offer is the hand itself, so it is made anew from the copy.
    for (const player of players) player.availableMoves &&= availableMoves(table, player);
    return new Take6(table);
  }

  /** The cards that a seat takes count against it. */
  metrics(seat: Seat) {
    return { points: 0 - (this.table.players[seat]?.points ?? 0) };
  }

  /** Deals the other seats' cards anew, from all that this one hasn't seen. */
  view(seat: Seat, rng: Rng): Take6 {
    const view = this.clone();
    const { players, rows, phase } = view.table;
    const others = players.filter((_, i) => i !== seat);
    const hiding = phase === Phase.ChooseCard ? others : [];
    const seen = new Uint8Array(1 + DECK.length);
    for (const cards of [...rows, ...players.map((each) => each.discard), players[seat]?.hand ?? []])
      for (const card of cards) seen[card.number] = 1;
    for (const each of players) if (each.faceDownCard && !hiding.includes(each)) seen[each.faceDownCard.number] = 1;
    const unseen = DECK.filter((card) => !seen[card.number]);
    const draw = () => rng.pick(unseen.splice(rng.int(unseen.length), 1));
    for (const { hand } of others) hand.forEach((_, i) => (hand[i] = draw()));
    for (const other of hiding) other.faceDownCard &&= draw();
    view.table.seed = "";
    return view;
  }

  infoKey(seat: Seat): string {
    const { players, rows } = stripSecret({ ...this.table, log: [] }, seat);
    return JSON.stringify([rows, players.map((each) => [each.hand, each.discard, each.faceDownCard])]);
  }

  /** All luck is in the deal, so there is none to come. */
  reseed(): void {}

  toString(): string {
    const { rows, players } = this.table;
    const lines = rows.map((row, i) => `Row ${i + 1}: ${row.map((card) => card.number).join(" ")}`);
    return [...lines, `Taken: ${players.map((player) => player.points).join(" : ")}`].join("\n");
  }
}

export default defineGame({
  name: "take6",
  rules: z.object({ players: z.number().int().min(2).max(8).default(4) }),
  seats: (rules) => rules.players,
  metrics: ["points"],
  points: "points",
  // With a limit of 0 points, the engine ends the game after one deal.
  start: (rules, { seed }) => new Take6(setup(rules.players, { points: 0 }, String(seed))),
});
