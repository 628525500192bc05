import { InputError } from "../../contract/errors.js";
import type { Conclusion } from "../../engine/study.js";
import { withOutput, writeResultsTo } from "../../engine/write-results.js";
import type { Result } from "../../store/result.js";
import { compareFolders, compareVariants } from "./compare.js";

/** What `compare` takes. */
export interface CompareOptions {
  /** Two variants of the one folder, to compare with each other. */
  readonly variants?: readonly string[];
  /** The output folder. Without one, nothing is written. */
  readonly out?: string;
  /** How its CSV files are written. Default: as those of the newer result. */
  readonly csv?: "standard" | "excel" | "excel-semicolon";
  /** Also write results.xlsx. */
  readonly xlsx?: boolean;
  /** Also write report.html. */
  readonly report?: boolean;
  /** Told what the command would print beside its result. */
  readonly onNotice?: (message: string) => void;
}

/** Takes a comparison from its folders to its files. `newer` is the later result, and `command` goes into run.json. */
export async function executeComparison(
  old: string,
  now: string | undefined,
  { variants, out, csv, xlsx = false, report = false, onNotice }: CompareOptions,
  command?: string,
): Promise<{ conclusion: Conclusion; newer: Result }> {
  if (variants && now !== undefined) throw new InputError("--variants compares within one folder, not two");
  if ((xlsx || report || csv) && out === undefined)
    throw new InputError("--csv, --xlsx and --report need a folder to write to: add --out");
  const { conclusion, stored } = await (variants ? compareVariants(old, variants) : compareFolders(old, now));
  if (out !== undefined) {
    const about = withOutput(stored.result, { csv, xlsx, report });
    await writeResultsTo(out, "compare", about, conclusion, { command, onNotice });
  }
  return { conclusion, newer: stored.result };
}
