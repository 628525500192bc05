import { defineGame, type Outcome, type Seat, type State, z } from "sparring";

const MOST = 12;

/** One after another, the players roll a die for sticks until they stop. Whoever goes over 12 has none. */
class Sticks implements State<string> {
  private seat: Seat = 0;
  private rolling = true;

  constructor(readonly sticks: number[]) {}

  get toMove(): Seat | "chance" {
    return this.rolling ? "chance" : this.seat;
  }

  get outcome(): Outcome | undefined {
    return this.seat === this.sticks.length ? { scores: this.sticks } : undefined;
  }

  legalMoves(): string[] {
    return this.rolling ? ["1", "2", "3", "4", "5", "6"] : ["roll", "stop"];
  }

  play(move: string): void {
    const total = this.sticks[this.seat] + (this.rolling ? Number(move) : 0);
    const isDone = move === "stop" || total > MOST;
    this.sticks[this.seat] = total > MOST ? 0 : total;
    this.rolling = isDone || move === "roll";
    if (isDone) this.seat++;
  }

  clone(): Sticks {
    return Object.assign(new Sticks([]), this, { sticks: [...this.sticks] });
  }

  metrics(seat: Seat) {
    return { sticks: this.sticks[seat] };
  }
}

export default defineGame({
  name: "sticks",
  rules: z.object({ players: z.number().int().min(1).max(8).default(4) }),
  seats: (rules) => rules.players,
  metrics: ["sticks"],
  points: "sticks",
  start: (rules) => new Sticks(Array.from({ length: rules.players }, () => 0)),
});
