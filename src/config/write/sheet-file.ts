import { InputError } from "../../contract/errors.js";
import type { Game } from "../../contract/game.js";
import type { SheetReading, SheetRule } from "../../contract/sheet.js";
import { sheetsOf } from "../../games/registry.js";
import type { JsonObject } from "../../util/json.js";
import { resolvePath } from "../../util/paths.js";
import { folded, someOf } from "../../util/text.js";
import type { Plan } from "../plan.js";
import { readSheetBytes, isWorkbook } from "../read/cells.js";
import { cellName } from "../read/grid.js";
import type { OpenSheet } from "../read/open-sheet.js";
import { readRule } from "../read/rule-file.js";
import { namesSheet, type SheetName, sheetNameSchema, inLongForm } from "../read/sheet-name.js";
import type { CellChange } from "./splice.js";
import { editedCsv, editedJson } from "./cells.js";
import { keyOf, type Place } from "./formula-cells.js";
import { withFormulasKept } from "./keep-formulas.js";
import type { EditedWorkbook } from "./workbook.js";

/** A new number for a part of a rule, such as `["fire", "hp"]`. A text is dice or a span. */
export interface ValueChange {
  readonly path: readonly string[];
  readonly value: number | string;
}

export interface EditedSheet {
  readonly bytes: Buffer;
  /** The cells that had a formula and now have a value, such as `C2` or `Chart!B3`. */
  readonly formulasLost: readonly string[];
}

/** What the user must be told about the copy called `name`, if anything. */
export function lostFormulasInWords(name: string, { formulasLost }: EditedSheet): string | undefined {
  if (formulasLost.length === 0) return undefined;
  const what = formulasLost.length === 1 ? "a value in place of its formula" : "values in place of their formulas";
  return `In ${name}, ${someOf(formulasLost, 12)} ${formulasLost.length === 1 ? "has" : "have"} ${what}, so that the table keeps these very numbers. All other formulas are kept.`;
}

/** New dice as the cell wrote its old ones: with a German W, or with the apostrophe that keeps a span from being a date. */
function inStyleOf(old: string, dice: string): string {
  return (old.startsWith("'") ? "'" : "") + dice.replaceAll("d", /[dw](?=\d)/i.exec(old)?.[0] ?? "d");
}

/** The spreadsheet that holds the units of a config, for making a copy with other numbers. */
export class SheetFile {
  private readonly sheet: OpenSheet;

  private constructor(
    readonly name: SheetName,
    readonly bytes: Buffer,
    private readonly rule: SheetRule,
    private readonly reading: SheetReading,
  ) {
    this.sheet = reading.sheet as OpenSheet;
  }

  /** `written` is `rules.units` as a config in `folder` has it. Nothing where that names no file. */
  static async open(written: unknown, folder: string, game: Game): Promise<SheetFile | undefined> {
    const rule = sheetsOf(game)?.units;
    if (!rule || !namesSheet(written)) return undefined;
    const given = sheetNameSchema.parse(inLongForm(written));
    const name = { ...given, file: resolvePath(folder, given.file) };
    const bytes = await readSheetBytes(name.file);
    return new SheetFile(name, bytes, rule, await readRule(name, rule, bytes));
  }

  get ending(): string {
    return isWorkbook(this.bytes) ? ".xlsx" : this.sheet.cells.pathOf ? ".json" : ".csv";
  }

  has(path: readonly string[]): boolean {
    const source = this.reading.sources.get(path.join("\n"));
    return source !== undefined && (this.sheet.cells.pathOf?.(...source) !== undefined || !this.sheet.cells.pathOf);
  }

  /**
   * The file with only these cells changed. The `rules` of the plan say which of its columns count. It is read back, so
   * that a wrong one is never handed out.
   */
  async edited(changes: readonly ValueChange[], plan: Plan, rules = plan.config.rules): Promise<EditedSheet> {
    if (changes.length === 0) return { bytes: this.bytes, formulasLost: [] };
    const { sheet } = this;
    const cells = changes.map(({ path, value }) => {
      const [row, column] = this.reading.sources.get(path.join("\n")) ?? [];
      if (row === undefined || column === undefined || !this.has(path))
        throw new InputError(`${sheet.placeOf()} has no cell for ${path.join(".")}`);
      return { row, column, value: typeof value === "string" ? inStyleOf(sheet.rows[row][column], value) : value };
    });
    const { bytes, lost, outdated } = isWorkbook(this.bytes)
      ? await this.workbookWith(cells, (copy) => this.meaningOf(copy, plan, rules))
      : { bytes: this.textWith(cells), lost: [], outdated: [] };
    if (!(await this.isRight(bytes, cells, outdated)))
      throw new InputError(
        `${sheet.placeOf()}: its cells can't be changed safely; save it anew from your spreadsheet program`,
      );
    const formulasLost = lost.map(
      ({ sheet: title, row, column }) => `${title === sheet.title ? "" : `${title}!`}${cellName(row, column)}`,
    );
    return { bytes, formulasLost };
  }

  private async isRight(bytes: Buffer, cells: readonly CellChange[], outdated: readonly Place[]): Promise<boolean> {
    const { title = "", rows } = this.sheet;
    const again = (await readRule(this.name, this.rule, bytes)).sheet;
    const differing = new Set([...outdated, ...cells.map((cell) => ({ ...cell, sheet: title }))].map(keyOf));
    const isKept = (text: string, row: number, column: number): boolean =>
      text === (rows[row]?.[column] ?? "") || differing.has(keyOf({ sheet: title, row, column }));
    return (
      again.rows.every((texts, row) => texts.every((text, column) => isKept(text, row, column))) &&
      cells.every(
        ({ row, column, value }) =>
          (typeof value === "string" ? again.rows[row][column] : again.factor(row, column)) === value,
      )
    );
  }

  private textWith(cells: readonly CellChange[]): Buffer {
    const { sheet, bytes } = this;
    const { delimiter = ",", pathOf } = sheet.cells;
    if (!pathOf) return editedCsv(bytes, delimiter, sheet.decimalSign() ?? (delimiter === ";" ? "," : "."), cells);
    const numbers = cells.map(({ row, column, value }) => ({ path: pathOf(row, column) ?? [], value }));
    return editedJson(bytes, numbers);
  }

  private workbookWith(
    cells: readonly CellChange[],
    meaningOf: (bytes: Buffer) => Promise<unknown>,
  ): Promise<EditedWorkbook> {
    const { title = "", rows } = this.sheet;
    // A workbook's cell keeps its format, and one that shows +50% holds 0.5.
    const raw = (cell: CellChange): CellChange =>
      typeof cell.value === "number" && /^[-+].*%$/.test(rows[cell.row][cell.column] ?? "")
        ? { ...cell, value: Number((cell.value - 1).toPrecision(15)) }
        : cell;
    const stats = new Set(
      [...this.reading.sources.values()].map(([row, column]) => keyOf({ sheet: title, row, column })),
    );
    // A column that chooses the rows also counts in those that it keeps out.
    const filters = Object.keys(this.name.where ?? {}).map(folded);
    const choosing = new Set(
      rows.flatMap((texts) => texts.flatMap((text, at) => (filters.includes(folded(text)) ? at : []))),
    );
    const counts = (place: Place): boolean =>
      stats.has(keyOf(place)) || (place.sheet === title && choosing.has(place.column));
    return withFormulasKept(this.bytes, title, cells.map(raw), counts, meaningOf);
  }

  /** All that games get from these bytes in the file's place. Nothing if they would be refused. */
  private async meaningOf(bytes: Buffer, { resolver }: Plan, rules: JsonObject): Promise<unknown> {
    try {
      const { value: units, implied } = await readRule(this.name, this.rule, bytes);
      const { value } = await resolver.rules.resolve({ ...resolver.rules.asWritten(rules), units });
      return value && JSON.stringify([value, implied]);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
}
