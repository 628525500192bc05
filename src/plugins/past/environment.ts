import { existsSync } from "node:fs";
import { delimiter, isAbsolute } from "node:path";
import { type Environment, NO_REPOSITORY } from "./git.js";
import { inCheckout, isInEnvironment, type Places } from "./places.js";

/** The variables that must change for a program in a checkout, as they lead to the working tree. */
export function environmentOf(places: Places): Environment {
  const changes = Object.entries(process.env).flatMap(([name, value = ""]) => {
    const moved = value.split(delimiter).map((path) => {
      if (!isAbsolute(path)) return path;
      const old = inCheckout(places, path);
      const isTool =
        old !== path && (isInEnvironment(places, path) || (name.toUpperCase() === "PATH" && !existsSync(old)));
      return isTool ? path : old;
    });
    return moved.join(delimiter) === value ? [] : [[name, moved.join(delimiter)] as const];
  });
  return { ...Object.fromEntries(changes), ...NO_REPOSITORY };
}
