// Which of a sheet's columns count depends on the other rules, which a variant may change. So the table that was read
// travels with its units, where neither JSON nor a schema sees it, and each set of rules takes from it what it uses.
import type { z } from "zod";
import { SheetError, Trouble } from "../../../contract/sheet.js";
import { isObject, type JsonObject, mapValues, member } from "../../../util/json.js";
import { folded, quoted, someOf, suggestion } from "../../../util/text.js";
import { statsUsedBy } from "../battle/damage.js";
import type { rulesSchema } from "../rules/schema.js";
import { elementsIn } from "../rules/table-checks.js";
import { basicStats, SKIRMISH_STATS } from "../rules/unit-schema.js";
import { applyFactors, type Names, namesIn, namesOf } from "./factors.js";
import { identifierOf } from "./headers.js";
import { Refusal } from "./refusal.js";
import { columnAtFault, FURTHER_STATS, isStat, type StatColumn, plainColumn } from "./stat-columns.js";
import type { UnitTable } from "./table.js";
import { checkCount } from "./types.js";
import { TRUTHS } from "./words.js";

export const TABLE = Symbol("the sheet's table");

export const tableOf = (units: unknown): UnitTable | undefined =>
  (units as { [TABLE]?: UnitTable } | undefined)?.[TABLE];

/** The units of a sheet with all that one set of rules uses. */
export class Completion {
  readonly units: Record<string, JsonObject>;
  readonly read: Map<string, Pick<StatColumn, "title" | "columns">> = new Map(this.table.read);
  readonly assumed: string[] = [...this.table.assumed];
  readonly rowsLeftOut: string[] = [...this.table.rowsLeftOut];
  private readonly refusal = new Refusal(this.table.grid.sheet);

  /** `given` are the table's units, maybe with changes, which stay. */
  constructor(
    readonly table: UnitTable,
    given: Readonly<Record<string, JsonObject>>,
    private readonly rules: JsonObject,
    schema: z.ZodType,
  ) {
    this.units = mapValues(given, (unit) => (isObject(unit) ? { ...unit } : unit));

    const { battle, income, damage } = rules;
    const { shape } = (schema as typeof rulesSchema).shape.units.unwrap().valueType;
    const ownStats = Object.entries(shape).filter(
      ([key, each]) => isObject(battle) && each !== member(basicStats, key),
    );
    const inFormula = typeof damage === "string" ? statsUsedBy(damage) : [];
    if (income !== "free") this.dropUnpriced();
    for (const [key, statSchema] of ownStats) this.takeForModule(key, statSchema);
    const skirmishing = battle === undefined || battle === "skirmish" ? SKIRMISH_STATS : [];
    for (const key of [...skirmishing, ...(income === "free" ? [] : ["cost"]), "tier"])
      this.take(key, table.further.get(key));
    this.takeElements();
    for (const key of inFormula) this.take(key, table.further.get(key) ?? this.columnCalled(key));
    this.checkNamed([...ownStats.map(([key]) => key), ...inFormula]);
    this.refusal.throwIfAny();
  }

  /** The types that are played, with their rows. */
  get rows(): [name: string, row: number][] {
    return [...this.table.rows].filter(([name]) => isObject(member(this.units, name)));
  }

  private dropUnpriced(): void {
    const cost = this.table.further.get("cost");
    const unpriced = new Set(
      this.rows
        .filter(([name, row]) => cost && cost.read(row) === undefined && !("cost" in this.units[name]))
        .map(([name]) => name),
    );
    if (unpriced.size === 0) return;
    this.rowsLeftOut.push(...unpriced);
    this.assumed.push(`With nothing under ${cost?.title}, ${someOf([...unpriced], 5)} can't be bought.`);
    for (const name of unpriced) Reflect.deleteProperty(this.units, name);
    for (const [name] of this.rows) {
      const against = Object.entries(this.units[name].against ?? {});
      this.units[name].against = Object.fromEntries(against.filter(([enemy]) => !unpriced.has(enemy)));
    }
    const left = this.rows.map(([, row]) => row);
    checkCount(this.table.grid, left);
  }

  /** For a name in a formula, or a module's stat. */
  private columnCalled(key: string): StatColumn | undefined {
    const { grid, ignored } = this.table;
    const column = /^[A-Z]+$/.test(key) ? undefined : grid.find(key);
    return column === undefined || ignored.has(column) ? undefined : plainColumn(grid, column);
  }

  private take(key: string, stat: StatColumn | undefined): void {
    if (!stat || this.read.has(key)) return;
    this.read.set(key, stat);
    if (stat.assumed) this.assumed.push(stat.assumed);
    const hasOthers = this.rows.filter(([, row]) => !(stat.read(row) instanceof Trouble)).length >= 2;
    for (const [name, row] of this.rows) {
      const value = stat.read(row);
      if (Object.hasOwn(this.units[name], key) || value === undefined) continue;
      if (value instanceof Trouble) this.refuse(key, stat, name, row, value.why, hasOthers);
      else this.units[name][key] = value;
    }
  }

  /** A module's stat is taken as it stands in a column of that name, and may be text. */
  private takeForModule(key: string, schema: z.ZodType): void {
    const { grid, further, options } = this.table;
    const called = Object.hasOwn(options.columns, key) ? undefined : this.columnCalled(key);
    const stat = called ?? further.get(key);
    if (!stat || this.read.has(key)) return;
    this.read.set(key, stat);
    for (const [name, row] of this.rows) {
      const text = grid.text(row, stat.columns[0]);
      const value = stat.read(row);
      if (Object.hasOwn(this.units[name], key) || value === undefined) continue;
      const readings = [value, further.get(key)?.read(row), member(TRUTHS, folded(text)), text];
      const fitting = readings.find(
        (each) => each !== undefined && !(each instanceof Trouble) && schema.safeParse(each).success,
      );
      if (fitting !== undefined) this.units[name][key] = fitting;
      else if (value instanceof Trouble && schema.safeParse(1).success) this.refuse(key, stat, name, row, value.why);
      else {
        const why = schema.safeParse(value instanceof Trouble ? text : value).error?.issues[0].message;
        this.refuse(key, stat, name, row, `the battle's module doesn't take ${quoted(text)}: ${why}`);
      }
    }
  }

  /** `hasOthers` is whether a game is left without the rows at fault. */
  private refuse(key: string, stat: StatColumn, name: string, row: number, why: string, hasOthers = true): void {
    const { title, columns } = stat;
    const { grid, options, read } = this.table;
    const nameTitle = read.get("name")?.title;
    const isNeeded = Object.hasOwn(options.columns, key) || !isStat(key) || (key === "cost" && nameTitle !== undefined);
    const flag = isNeeded
      ? (["where", `${nameTitle ?? title}<>${grid.text(row, read.get("name")?.columns[0] ?? columns[0])}`] as const)
      : (["ignore", title] as const);
    const wayAround = isNeeded && !hasOthers ? undefined : flag;
    this.refusal.add(row, columnAtFault(grid, stat, row), `the ${key} of ${name}: ${why}`, wayAround);
  }

  /** By the rules' chart, or else by the factors in the sheet itself. */
  private takeElements(): void {
    const { grid, elementColumns, byElement } = this.table;
    const { elements: chart } = this.rules;
    if (this.read.has("element") || (!isObject(chart) && byElement.length === 0)) return;
    const known = isObject(chart)
      ? namesOf(elementsIn(chart))
      : namesOf(
          grid.rows.flatMap((row) => elementColumns.flatMap((column) => namesIn(grid.text(row, column), new Map()))),
        );
    const columns = chartedColumns(this.table, known);
    if (columns.length === 0 && isObject(chart)) return this.takeNamesAsElements(known);
    this.read.set("element", { title: columns.map((column) => grid.titles[column]).join(", "), columns });
    for (const [name, row] of this.rows) {
      const own = columns.flatMap((column) =>
        namesIn(grid.text(row, column), known).flatMap((item) => {
          const element = known.get(folded(item));
          const why = `the chart has no element ${quoted(item)}; ${element ?? suggestion(item, [...known.values()])}`;
          if (element === undefined) this.refusal.add(row, column, why, ["where", `${grid.titles[column]}<>${item}`]);
          return element ?? [];
        }),
      );
      this.units[name].element ??= [...new Set(own)];
    }
    if (isObject(chart)) return;
    const fromSheet = mapValues(this.table.units, (): JsonObject => ({}));
    for (const each of byElement) {
      applyFactors(fromSheet, each);
      this.read.set(each.label, plainColumn(grid, each.column));
    }
    for (const [name] of this.rows) {
      for (const [key, factors] of Object.entries(fromSheet[name]))
        this.units[name][key] = { ...(factors as object), ...(this.units[name][key] as object) };
    }
  }

  /** A chart may be of the types themselves. */
  private takeNamesAsElements(known: Names): void {
    const { grid, elementColumns } = this.table;
    const names = Object.keys(this.units);
    if (names.some((name) => member(this.units[name], "element") !== undefined)) return;
    if (!names.every((name) => known.has(folded(name)))) {
      const [column] = elementColumns;
      const hasElement = (row: number, at: number): boolean =>
        namesIn(grid.text(row, at), known).some((item) => known.has(folded(item)));
      const { rows } = this;
      const likely = grid.columns.find((at) => 2 * rows.filter(([, row]) => hasElement(row, at)).length > rows.length);
      const [, row] = this.rows.find(([, each]) => column !== undefined && grid.text(each, column) !== "") ?? [];
      const found =
        row === undefined
          ? ""
          : `\n${grid.sheet.placeOf(row, column)}: the chart has no element ${quoted(grid.text(row, column))}; ${suggestion(grid.text(row, column), [...known.values()])}`;
      throw new SheetError(
        `${grid.sheet.name}: no column has the chart's elements, such as ${quoted([...known.values()].at(-1))}.${found}\nIts headers are ${grid.titlesInWords}.\nName the right one by adding to your command: ${grid.sheet.flag("column", `element=${likely === undefined ? "HEADER" : grid.titles[likely]}`)}`,
      );
    }
    for (const name of names) this.units[name].element = [known.get(folded(name))];
    this.assumed.push("Each type is the element of its own name.");
  }

  /** A key that the user has named a column for, and that nothing knows, is a typo. */
  private checkNamed(further: readonly string[]): void {
    const { grid, options } = this.table;
    const known = ["name", "hp", "attack", "element", ...FURTHER_STATS, ...further];
    const unknown = Object.keys(options.columns).find((key) => !known.includes(key));
    if (unknown !== undefined)
      throw new SheetError(
        `${grid.sheet.name}: --column: there is no stat ${quoted(unknown)}; ${suggestion(unknown, known)}`,
      );
    const isLacking = (key: string): boolean =>
      !isStat(key) && !Object.values(this.units).some((unit) => member(unit, key) !== undefined);
    const lacking = typeof this.rules.damage === "string" ? statsUsedBy(this.rules.damage).find(isLacking) : undefined;
    if (lacking !== undefined && !this.read.has(lacking))
      throw new SheetError(
        `${grid.sheet.name}: the damage formula uses ${quoted(lacking)}, and there is no such column; ${suggestion(lacking, [...new Set([...known, ...grid.titles.map(identifierOf)])])}`,
      );
  }
}

/** Those that the user has named; else those that may hold elements, and mostly hold these. */
export function chartedColumns({ grid, rows, elementColumns, options }: UnitTable, known: Names): number[] {
  return elementColumns.filter((column) => {
    const items = [...rows.values()].flatMap((row) => namesIn(grid.text(row, column), known));
    return (
      Object.hasOwn(options.columns, "element") ||
      2 * items.filter((item) => known.has(folded(item))).length >= items.length
    );
  });
}
