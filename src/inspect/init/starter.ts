import { readdirSync, readFileSync } from "node:fs";
import { PACKAGE, type ProjectFiles, schemaFile } from "./write.js";

/** A programmer's project: an agent, a small game, their configs and a gate. */
export function starterFiles(): ProjectFiles {
  const folder = new URL("configs/starter/", PACKAGE);
  const textOf = (name: string): string =>
    readFileSync(new URL(name, folder), "utf8").replace('"../schema.json"', '"./schema.json"');
  return new Map([...readdirSync(folder).map((name) => [name, textOf(name)] as const), schemaFile()]);
}
