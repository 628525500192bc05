import { defineGame, type Outcome, type Rng, type Seat, type State, z } from "sparring";

const CARDS = ["J", "Q", "K"];

/** Kuhn poker. Each side puts in a point and gets one of three cards. It may then bet one more, or pass. */
export class Kuhn implements State<string> {
  constructor(
    /** By seat. */
    readonly cards: string[] = [],
    readonly bets: string[] = [],
  ) {}

  get toMove(): Seat | "chance" {
    return this.cards.length < 2 ? "chance" : this.bets.length % 2;
  }

  get outcome(): Outcome | undefined {
    const { cards, bets } = this;
    if (bets.length < 2 || bets.join() === "pass,bet") return undefined;
    // Whoever passes after a bet has folded.
    if (bets.at(-2) === "bet" && bets.at(-1) === "pass") return { winner: bets.length % 2, reason: "fold" };
    return { winner: CARDS.indexOf(cards[0]) > CARDS.indexOf(cards[1]) ? 0 : 1, reason: "showdown" };
  }

  legalMoves(): string[] {
    return this.toMove === "chance" ? CARDS.filter((card) => !this.cards.includes(card)) : ["pass", "bet"];
  }

  play(move: string): void {
    (this.toMove === "chance" ? this.cards : this.bets).push(move);
  }

  clone(): Kuhn {
    return new Kuhn([...this.cards], [...this.bets]);
  }

  metrics(seat: Seat) {
    const { outcome } = this;
    if (!outcome) return { points: 0 };
    const stake = outcome.reason === "showdown" && this.bets.includes("bet") ? 2 : 1;
    return { points: outcome.winner === seat ? stake : -stake };
  }

  /** The other side's card is hidden, so an agent gets one of those that it could be. */
  view(seat: Seat, rng: Rng): Kuhn {
    const unseen = CARDS.filter((card) => card !== this.cards[seat]);
    const cards = this.cards.map((card, holder) => (holder === seat ? card : rng.pick(unseen)));
    return new Kuhn(cards, [...this.bets]);
  }

  infoKey(seat: Seat): string {
    return [this.cards[seat], ...this.bets].join(" ");
  }

  toString(): string {
    return `Cards ${this.cards.join(" : ")}; ${this.bets.join(", ") || "no bet yet"}`;
  }
}

export default defineGame({
  name: "kuhn",
  rules: z.object({}),
  metrics: ["points"],
  points: "points",
  judgeBy: "margin",
  start: () => new Kuhn(),
});
