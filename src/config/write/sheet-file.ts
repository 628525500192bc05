import { InputError } from "../../contract/errors.js";
import type { Game } from "../../contract/game.js";
import { toolsOf } from "../../games/registry.js";
import { resolvePath } from "../../util/paths.js";
import { readSheetBytes, isWorkbook } from "../read/cells.js";
import { namesSheet, sheetNameSchema } from "../read/sheets.js";
import { type SheetName, OpenSheet, readRule } from "../read/spreadsheet.js";
import { editedWorkbook, editedCsv } from "./cells.js";

/** A new number for a part of a rule, such as `["fire", "hp"]`. */
export interface ValueChange {
  readonly path: readonly string[];
  readonly value: number;
}

/** The spreadsheet that holds one rule of a config, for making a copy with other numbers. */
export class SheetFile {
  private constructor(
    readonly name: SheetName,
    readonly bytes: Buffer,
    private readonly sheet: OpenSheet,
    private readonly read: (bytes: Buffer) => ReturnType<typeof readRule>,
  ) {}

  /** `written` is the rule as a config in `folder` has it. Nothing where that names no file. */
  static async open(written: unknown, folder: string, game: Game, key: string): Promise<SheetFile | undefined> {
    const rule = toolsOf(game).sheets?.[key];
    if (!rule || !namesSheet(written)) return undefined;
    const given = sheetNameSchema.parse(typeof written === "string" ? { file: written } : written);
    const name = { ...given, file: resolvePath(folder, given.file) };
    const bytes = await readSheetBytes(name.file);
    const read = (content: Buffer): ReturnType<typeof readRule> => readRule(name, content, game, key, rule);
    return new SheetFile(name, bytes, (await read(bytes)).sheet, read);
  }

  get ending(): string {
    return isWorkbook(this.bytes) ? ".xlsx" : ".csv";
  }

  has(path: readonly string[]): boolean {
    return this.sheet.sources.has(path.join("\n"));
  }

  /** The file with only these cells changed. It is read back, so that a wrong one is never handed out. */
  async edited(changes: readonly ValueChange[]): Promise<Buffer> {
    if (changes.length === 0) return this.bytes;
    const { sheet, bytes } = this;
    const cells = changes.map(({ path, value }) => {
      const [row, column] = sheet.sources.get(path.join("\n")) ?? [];
      if (row === undefined || column === undefined)
        throw new InputError(`${sheet.placeOf()} has no cell for ${path.join(".")}`);
      return { row, column, value };
    });
    const { delimiter, title = "" } = sheet.cells;
    const edited =
      delimiter === undefined
        ? editedWorkbook(bytes, title, cells)
        : editedCsv(bytes, delimiter, sheet.decimalSign() ?? (delimiter === ";" ? "," : "."), cells);
    const again = (await this.read(edited)).sheet;
    const isRight = (text: string, row: number, column: number): boolean => {
      const change = cells.find((cell) => cell.row === row && cell.column === column);
      return change ? again.peek(row, column) === change.value : text === (sheet.rows[row]?.[column] ?? "");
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
}
