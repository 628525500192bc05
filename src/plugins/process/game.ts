import { z } from "zod";
import type { WholeGame } from "../../contract/game.js";
import { quoted } from "../../util/text.js";
import { reportIn } from "../game-report.js";
import type { Plugin } from "../inspect.js";
import { unitMembers, unitSchemaOf } from "../units.js";
import { connect } from "./child.js";
import type { Program } from "./launch.js";

/** Its rules and loadouts are its own business. */
const ANY = z.looseObject({});

/** The game that a program plays, one for each line that it is sent. */
export function processGame(declared: NonNullable<Plugin["game"]>, program: Program): WholeGame {
  const { name, metrics = [] } = declared;
  const units = declared.units && unitSchemaOf(declared.units);
  const own = { ...declared, metrics, units, rules: ANY };
  return {
    ...own,
    ...unitMembers(own, name, ANY),
    async playGame({ seed, rules, seats, decks }, seconds) {
      const channel = connect(program, seconds);
      const answer = await channel.ask({ type: "game", protocol: 1, seed, rules, seats, ...(units && { decks }) });
      const report = reportIn(answer, { seats: seats.length, metrics, firstSeat: 1 });
      if (typeof report === "string") return channel.reject(`answered ${quoted(answer)}, ${report}`);
      channel.release();
      return report;
    },
  };
}
