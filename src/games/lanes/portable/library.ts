// What "sparring" is to a battle's module inside ai.js, where that module needs zod to fight.
export { z } from "zod";
export { defineBattle } from "../battle/contract.js";
