import type { SlowAgent, SlowAgentType } from "../../contract/agent.js";
import type { Places } from "./places.js";
import { workingIn } from "./working-folder.js";

/** An agent type whose code, whenever it is called, has its working folder in a checkout. */
export function keptIn(places: Places, type: SlowAgentType): SlowAgentType {
  const kept = (agent: SlowAgent): SlowAgent =>
    typeof agent?.choose === "function"
      ? {
          choose: workingIn(places, agent.choose.bind(agent)),
          follow: agent.follow && workingIn(places, agent.follow.bind(agent)),
          end: agent.end && workingIn(places, agent.end.bind(agent)),
        }
      : agent;
  const create = workingIn(places, type.create.bind(type));
  // A schema may read a file too.
  const options = type.options?.clone();
  if (options) options._zod.run = workingIn(places, options._zod.run.bind(options._zod));
  return {
    description: type.description,
    options,
    review: type.review && workingIn(places, type.review.bind(type)),
    dispose: type.dispose && workingIn(places, type.dispose.bind(type)),
    create(given, context) {
      const agent = create(given, context);
      return agent instanceof Promise ? agent.then(kept) : kept(agent);
    },
  };
}
