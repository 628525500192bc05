import { defineGame, type Outcome, type State, type Weights, z } from "sparring";

type Seat = 0 | 1;

/** Roll a die as often as you dare, then bank what you rolled. A 1 loses it all, and ends the turn. */
class Pig implements State<string> {
  private seat: Seat = 0;
  private banked: [number, number] = [0, 0];
  private busts: [number, number] = [0, 0];
  private atStake = 0;
  private rolling = false;

  constructor(private readonly goal: number) {}

  get toMove(): Seat | "chance" {
    return this.rolling ? "chance" : this.seat;
  }

  get outcome(): Outcome | undefined {
    const winner = this.banked.findIndex((points) => points >= this.goal);
    return winner < 0 ? undefined : { winner: winner as Seat, reason: "goal" };
  }

  legalMoves(): string[] {
    if (this.rolling) return ["1", "2", "3", "4", "5", "6"];
    return this.atStake > 0 ? ["roll", "bank"] : ["roll"];
  }

  play(move: string): void {
    this.rolling = move === "roll";
    if (move === "roll") return;
    if (move === "bank") this.banked[this.seat] += this.atStake;
    else if (move === "1") this.busts[this.seat]++;
    else {
      this.atStake += Number(move);
      return;
    }
    this.atStake = 0;
    this.seat = this.seat === 0 ? 1 : 0;
  }

  clone(): Pig {
    // The lists are copied too: a clone must share nothing that `play` changes.
    return Object.assign(new Pig(this.goal), this, { banked: [...this.banked], busts: [...this.busts] });
  }

  metrics(seat: Seat) {
    return { points: this.banked[seat], busts: this.busts[seat] };
  }

  // The rest is optional. With `evaluate`, greedy and alphabeta can play too.
  evaluate(seat: Seat, { stake = 0, roll = 0 }: Weights): number {
    const hope = stake * this.atStake + (this.rolling ? roll : 0);
    return this.banked[seat] - this.banked[seat === 0 ? 1 : 0] + (seat === this.seat ? hope : -hope);
  }

  toString(): string {
    return `Banked ${this.banked.join(" : ")} of ${this.goal}; seat ${this.seat + 1} has ${this.atStake} at stake`;
  }
}

export default defineGame({
  name: "pig",
  rules: z.object({ goal: z.number().int().min(1).default(50) }),
  metrics: ["points", "busts"],
  points: "points",
  weights: { stake: 0.8, roll: 1 },
  start: (rules) => new Pig(rules.goal),
});
