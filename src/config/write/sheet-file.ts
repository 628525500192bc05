import { InputError } from "../../contract/errors.js";
import type { Game } from "../../contract/game.js";
import { toolsOf } from "../../games/registry.js";
import type { SheetReading, SheetRule } from "../../games/tools/sheet.js";
import { resolvePath } from "../../util/paths.js";
import { readSheetBytes, isWorkbook } from "../read/cells.js";
import type { OpenSheet } from "../read/open-sheet.js";
import { readRule } from "../read/rule-file.js";
import { namesSheet, type SheetName, sheetNameSchema } from "../read/sheet-name.js";
import { type CellChange, editedCsv, editedJson, editedWorkbook } from "./cells.js";

/** A new number for a part of a rule, such as `["fire", "hp"]`. */
export interface ValueChange {
  readonly path: readonly string[];
  readonly value: number;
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
    const rule = toolsOf(game).sheets?.units;
    if (!rule || !namesSheet(written)) return undefined;
    const given = sheetNameSchema.parse(typeof written === "string" ? { file: written } : written);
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

  /** The file with only these cells changed. It is read back, so that a wrong one is never handed out. */
  async edited(changes: readonly ValueChange[]): Promise<Buffer> {
    if (changes.length === 0) return this.bytes;
    const { sheet } = this;
    const cells = changes.map(({ path, value }) => {
      const [row, column] = this.reading.sources.get(path.join("\n")) ?? [];
      if (row === undefined || column === undefined || !this.has(path))
        throw new InputError(`${sheet.placeOf()} has no cell for ${path.join(".")}`);
      return { row, column, value };
    });
    const edited = this.withCells(cells);
    const again = (await readRule(this.name, this.rule, edited)).sheet;
    const isRight = (text: string, row: number, column: number): boolean => {
      const change = cells.find((cell) => cell.row === row && cell.column === column);
      return change ? again.factor(row, column) === change.value : text === (sheet.rows[row]?.[column] ?? "");
    };
    if (
      again.rows.every((texts, row) => texts.every((text, column) => isRight(text, row, column))) &&
      cells.every(({ row, column }) => isRight("", row, column))
    )
      return edited;
    throw new InputError(
      `${sheet.placeOf()}: its cells can't be changed safely; save it anew from your spreadsheet program`,
    );
  }

  private withCells(cells: readonly CellChange[]): Buffer {
    const { sheet, bytes } = this;
    const { delimiter, title = "", pathOf } = sheet.cells;
    if (pathOf)
      return editedJson(
        bytes,
        cells.map(({ row, column, value }) => ({ path: pathOf(row, column) ?? [], value })),
      );
    if (delimiter) return editedCsv(bytes, delimiter, sheet.decimalSign() ?? (delimiter === ";" ? "," : "."), cells);
    // A workbook's cell keeps its format, and one that shows +50% holds 0.5.
    const raw = (cell: CellChange): CellChange =>
      /^[-+].*%$/.test(sheet.rows[cell.row][cell.column] ?? "")
        ? { ...cell, value: Number((cell.value - 1).toPrecision(15)) }
        : cell;
    return editedWorkbook(bytes, title, cells.map(raw));
  }
}
