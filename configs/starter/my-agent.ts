import { defineAgent, type LanesView, type Seat, z } from "sparring";

/** How the board looks for `seat`, by a trial battle in each lane. */
function worth(view: LanesView, seat: Seat, bonus: number, health: number): number {
  let sum = 0;
  for (let lane = 0; lane < view.rules.lanes; lane++) {
    const trial = view.trial(lane);
    if (trial.winner === null) continue;
    sum += (trial.winner === seat ? 1 : -1) * (1 + bonus * trial.bonusPoints + health * trial.health);
  }
  return sum;
}

/** A Lanes agent that tries every move, and takes the one after which the board looks best. */
export default defineAgent({
  options: z.object({ bonus: z.number().min(0).default(1), health: z.number().min(0).default(0) }),
  create: ({ bonus, health }, { seat, explain }) => ({
    choose(view: LanesView, rng) {
      // Only a deployment ends the turn, so it is kept for last.
      const isAction = (move: number) => ["jump", "convert"].includes(view.describeMove(move).kind);
      const actions = view.legalMoves().filter(isAction);
      const tried = (actions.length > 0 ? actions : view.legalMoves()).map((move) => {
        const next = view.clone();
        next.play(move);
        return { move, value: worth(next, seat, bonus, health) };
      });
      const best = Math.max(...tried.map(({ value }) => value));
      explain?.(`The best of ${tried.length} moves leaves a value of ${best.toFixed(2)}.`);
      // Luck must come from `rng`, never from Math.random: that keeps every game repeatable.
      return rng.pick(tried.filter(({ value }) => value === best)).move;
    },
  }),
});
