export { z } from "zod";
export { defineAgent } from "./core/agent.js";
export { defineGame } from "./core/game.js";
