import { defineAgent } from "sparring";

export default defineAgent({ create: () => ({ choose: (view, rng) => rng.pick(view.legalMoves()) }) });
