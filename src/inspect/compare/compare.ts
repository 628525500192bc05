import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../contract/errors.js";
import type { Conclusion } from "../../engine/study.js";
import { agentsIn, whyPlayDiffers } from "../../store/corrections.js";
import { MANIFEST, PREVIOUS } from "../../store/manifest.js";
import { readStored, type Stored } from "../../store/read-result.js";
import { variantsOf } from "../../store/stored-plan.js";
import { type Difference, differencesOf } from "../../util/json.js";
import { quoted, suggestion } from "../../util/text.js";
import { playVersion } from "../../util/version.js";
import { compareBalances } from "./balance/conclusion.js";
import { BALANCE_ROWS, judgedConfig } from "./balance/subjects.js";
import { compareRuns, compareRunVariants } from "./runs.js";

interface Comparison {
  readonly conclusion: Conclusion;
  /** The newer of the two results. */
  readonly stored: Stored;
}

async function readComparable(folder: string): Promise<Stored> {
  const stored = await readStored(folder, BALANCE_ROWS);
  const { study } = stored.result;
  if (study !== "run" && study !== "balance")
    throw new InputError(`${folder} holds a ${study}, and compare takes the output of \`run\` or \`balance\``);
  return stored;
}

function differencesBetween(before: Stored, after: Stored): Difference[] {
  // One that only one run has shows as a change of the config.
  const inBoth = (digests: object = {}): object =>
    Object.fromEntries(
      Object.entries(digests).filter(([name]) => [before, after].every(({ result }) => name in result.plugins)),
    );
  const [old, now] = [before, after].map(({ result, manifest }) => ({
    ...judgedConfig(result),
    name: undefined,
    output: undefined,
    "content of": inBoth(result.plugins),
    "code of": before.result.scripts && after.result.scripts && inBoth(result.scripts),
    playVersion: whyPlayDiffers(manifest.playVersion, result.config.game, agentsIn(result))
      ? manifest.playVersion
      : playVersion,
  }));
  return differencesOf(old, now);
}

/** Without `newFolder`, the result in a folder is held against the one before it. */
export async function compareFolders(folder: string, newFolder?: string): Promise<Comparison> {
  const after = await readComparable(newFolder ?? folder);
  const { study } = after.result;
  if (newFolder === undefined && !existsSync(join(folder, PREVIOUS, MANIFEST))) {
    throw new InputError(`${folder} has no previous run yet; run into it again after a change, or name two folders`);
  }
  const before = await readComparable(newFolder === undefined ? join(folder, PREVIOUS) : folder);
  if (before.result.study !== study)
    throw new InputError(
      `${before.folder} holds the results of \`${before.result.study}\`, and ${after.folder} those of \`${study}\`; they share no figures, so name two folders of the same command`,
    );
  const [oldGame, newGame] = [before, after].map(({ result }) => result.game.name);
  if (oldGame !== newGame) throw new InputError(`these are runs of different games, ${oldGame} and ${newGame}`);
  const compare = study === "run" ? compareRuns : compareBalances;
  return { stored: after, conclusion: await compare(before, after, differencesBetween(before, after)) };
}

export async function compareVariants(folder: string, names: readonly string[]): Promise<Comparison> {
  if (names.length !== 2) throw new InputError(`--variants: expected two names, found ${names.length}`);
  const stored = await readComparable(folder);
  const variants = variantsOf(stored.result);
  const known = variants.map(({ name }) => name);
  const [old, now] = names.map((name) => {
    if (!known.includes(name))
      throw new InputError(`--variants: ${folder} has no variant ${quoted(name)}; ${suggestion(name, known)}`);
    return variants[known.indexOf(name)].settings;
  });
  const differences = differencesOf(old, now);
  const conclusion =
    stored.result.study === "run"
      ? await compareRunVariants(stored, names, differences)
      : compareBalances(stored, stored, differences, names);
  return { stored, conclusion };
}
