import { relative } from "node:path";
import type { Plan } from "../../config/plan.js";
import type { CheckOf } from "../../config/schema/gate.js";
import { InputError } from "../../contract/errors.js";
import { resolvePath } from "../../util/paths.js";
import { variantPrefix } from "../../util/text.js";
import { checkBaseline, measureBaseline } from "./baseline-check.js";
import { type BaselineEntry, isSameMatchup, readBaseline, readForUpdate, writeBaseline } from "./baseline-file.js";
import type { Context, Decision } from "./check.js";

/** The baseline files of a gate, read before anything is played. Checks may share one. */
export class Baselines {
  private readonly files = new Map<string, BaselineEntry[]>();
  private readonly changed = new Set<string>();

  private constructor(
    private readonly plan: Plan,
    private readonly update: boolean,
  ) {}

  static async open(plan: Plan, checks: readonly CheckOf<"baseline">[], update: boolean): Promise<Baselines> {
    if (update && checks.length === 0)
      throw new InputError(`--update: ${plan.source.name} has no check of the type "baseline"`);
    const baselines = new Baselines(plan, update);
    for (const check of checks) {
      const file = baselines.fileOf(check);
      baselines.files.set(file, await (update ? readForUpdate(file) : readBaseline(file)));
      if (!update) for (const { name } of plan.variants) baselines.entryOf(check, name);
    }
    return baselines;
  }

  digests(): string[] {
    return this.update ? [] : [...this.files.values()].flat().map(({ digest }) => digest);
  }

  async run(context: Context, check: CheckOf<"baseline">): Promise<Decision> {
    if (!this.update) return checkBaseline(context, check, this.entryOf(check, context.variant.name));
    const { decision, entry } = await measureBaseline(context, check);
    if (!entry) return decision;
    const entries = this.files.get(this.fileOf(check)) ?? [];
    const at = entries.findIndex((other) => isSameMatchup(other, entry));
    entries[at < 0 ? entries.length : at] = { ...entries[at], ...entry };
    this.changed.add(this.fileOf(check));
    return decision;
  }

  async save(): Promise<string[]> {
    for (const file of this.changed) await writeBaseline(file, this.files.get(file) ?? []);
    return [...this.changed];
  }

  private fileOf({ file }: CheckOf<"baseline">): string {
    return relative(".", resolvePath(this.plan.source.folder, file));
  }

  /** Where the file has only one result for the variant, that is meant, whatever the agents were called then. */
  private entryOf(check: CheckOf<"baseline">, variant: string): BaselineEntry {
    const file = this.fileOf(check);
    const entries = (this.files.get(file) ?? []).filter((entry) => entry.variant === variant);
    const sharers =
      this.plan.config.gate?.checks.filter((other) => other.type === "baseline" && this.fileOf(other) === file) ?? [];
    const entry =
      entries.find((stored) => isSameMatchup(stored, { ...check, variant })) ??
      (entries.length + sharers.length === 2 ? entries[0] : undefined);
    if (entry) return entry;
    throw new InputError(
      `${file} has no result for ${variantPrefix(variant)}${check.agent} – ${check.opponent}; add it with \`sparring gate --update\``,
    );
  }
}
