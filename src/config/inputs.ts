import { resolvePath } from "../util/paths.js";
import { mapFiles } from "./named-files.js";
import type { Plan } from "./plan.js";

/** Every file that a plan was made from. */
export function inputsOf({ source, catalog }: Plan): string[] {
  const inputs = [...source.names, ...[...catalog.plugins.values()].flatMap(({ file, files }) => [file, ...files])];
  mapFiles(source.value, (file) => {
    inputs.push(resolvePath(source.folder, file));
    return file;
  });
  return inputs;
}
