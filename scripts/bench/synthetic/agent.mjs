import { defineAgent, z } from "sparring";
import { landscapes, winChance } from "./landscapes.mjs";

export default defineAgent({
  options: z.object({ landscape: z.string().optional(), x: z.array(z.number()).default([]) }),
  create: ({ landscape, x }) => ({
    choose(_, rng) {
      if (landscape === undefined) return "wait";
      // Stirring the parameters into the luck denies the tuner any help from common random numbers.
      const luck = (rng.next() * x.reduce((stir, value, i) => stir + Math.sqrt(value + i + 2), 1) * 1e6) % 1;
      return luck < winChance(landscapes[landscape].elo(x)) ? "hit" : "miss";
    },
  }),
});
