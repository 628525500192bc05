import { defineAgent, type State, z } from "sparring";

/** An agent for sticks.ts, which rolls until it has enough. */
export default defineAgent({
  options: z.object({ at: z.number().default(8) }),
  create: ({ at }, { seat }) => ({ choose: (view: State) => (view.metrics(seat).sticks >= at ? "stop" : "roll") }),
});
