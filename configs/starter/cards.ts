import { defineGame, z } from "sparring";

/** How an agent of the config picks its card. */
const agentSchema = z.object({ plays: z.enum(["dearest", "any"]) });

// In each round, each side gets more mana and plays one card. Then the two boards strike each other.
export default defineGame({
  name: "cards",
  rules: z.object({ rounds: z.number().int().min(1).default(6) }),
  // The keys find their columns in cards.csv. The game gets the cards as `rules.units`.
  units: z.object({
    cost: z.number().int().min(0),
    attack: z.number().min(0),
    hp: z.number().positive(),
    // It strikes the enemy player, and never a card.
    flying: z.boolean().default(false),
  }),
  metrics: ["damage"],
  points: "damage",
  playGame({ rules, seats, decks, rng }) {
    const sides = decks.map((deck, seat) => {
      const cards = deck.flatMap((name) => rules.units[name] ?? []);
      // The rules are frozen, so the cards on the board are copies.
      const board: { attack: number; hp: number; flying: boolean }[] = [];
      return { ...agentSchema.parse(seats[seat]), cards, board, mana: 0, damage: 0 };
    });

    for (let round = 1; round <= rules.rounds; round++) {
      for (const side of sides) {
        side.mana += 3;
        const hand = [0, 1, 2].map(() => rng.pick(side.cards)).filter(({ cost }) => cost <= side.mana);
        if (side.plays === "dearest") hand.sort((a, b) => b.cost - a.cost);
        const card = hand[0];
        if (!card) continue;
        side.mana -= card.cost;
        side.board.push({ ...card });
      }
      for (const side of sides) {
        const enemies = sides.flatMap((other) => (other === side ? [] : other.board));
        for (const { attack, flying } of side.board) {
          const blocker = flying ? undefined : enemies.find(({ hp }) => hp > 0);
          if (blocker) blocker.hp -= attack;
          else side.damage += attack;
        }
      }
      for (const side of sides) side.board = side.board.filter(({ hp }) => hp > 0);
    }
    return { scores: sides.map(({ damage }) => damage), metrics: sides.map(({ damage }) => ({ damage })) };
  },
});
