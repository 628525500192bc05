import type { JSX } from "preact";
import { useState, useEffect } from "preact/hooks";
import { coloursOf } from "../../../report/page/kinds.js";
import { listOf } from "../../../util/text.js";
import type { UnitsView, ProjectView } from "../../protocol.js";
import { view, act, attempt } from "../connection.js";
import { Checkbox, NumberInput } from "../fields.js";
import { TableInput } from "../paste.js";
import { useEffort, JobPanel, LivePanel } from "../results.js";

const headerOf = ([stat, enemy]: readonly string[]): string =>
  enemy === undefined ? (stat === "hp" ? "hit points" : stat) : `against ${enemy}`;

/** Enter and the arrow keys go up and down a column, as in a spreadsheet. */
function moveInColumn(event: KeyboardEvent): void {
  const cell = (event.target as HTMLElement).closest("td");
  const row = { Enter: "nextElementSibling", ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[
    event.key
  ] as "nextElementSibling" | undefined;
  if (!cell || !row || !(event.target instanceof HTMLInputElement)) return;
  const next = cell.parentElement?.[row]?.children[cell.cellIndex]?.querySelector("input");
  if (next) event.preventDefault();
  next?.focus();
  next?.select();
}

type UnitTableProps = UnitsView & { locks: readonly string[]; toggle(lock: string): void };

function UnitTable({ names, stats, cells, locks, toggle }: UnitTableProps): JSX.Element {
  const colours = coloursOf(names);
  const verdicts = view.value?.live?.verdicts;
  return (
    <div class="scroll">
      <table class="sheet" onKeyDown={moveInColumn}>
        <thead>
          <tr>
            <th scope="col">unit</th>
            {stats.map((stat) => (
              <th key={stat.join()} scope="col">
                {headerOf(stat)}
              </th>
            ))}
            <th scope="col">verdict</th>
          </tr>
        </thead>
        <tbody>
          {names.map((name, row) => (
            <tr key={name}>
              <th scope="row">
                <i class="swatch" style={{ background: colours[row] }} />
                {name}
              </th>
              {stats.map((stat, column) => {
                const value = cells[row][column];
                const lock = [name, ...stat].join(".");
                const isLocked = locks.includes(lock);
                const label = `${name}, ${headerOf(stat)}`;
                return (
                  <td key={lock} class={isLocked ? "locked" : ""}>
                    {value !== null && (
                      <div class="cell">
                        <NumberInput path={["rules", "units", name, ...stat]} {...{ value, label }} />
                        <button
                          class="lock"
                          aria-label={`Lock ${label}`}
                          title="A locked cell is left alone by Fix it"
                          aria-pressed={isLocked}
                          onClick={() => toggle(lock)}
                        >
                          <svg viewBox="0 0 16 16" aria-hidden="true">
                            <path d={`M3.5 7.5h9v6h-9zM5.5 7.5v-2a2.5 2.5 0 0 1 5 0${isLocked ? "v2" : ""}`} />
                          </svg>
                        </button>
                      </div>
                    )}
                  </td>
                );
              })}
              <td class="verdicts">
                {verdicts?.[name] && <span class={`chip ${verdicts[name].tone}`}>{verdicts[name].verdict}</span>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Duels({ names, duels }: UnitsView): JSX.Element {
  const met = (name: string, result: string): string =>
    listOf(duels.filter((row) => row.unit === name && row.result === result).map(({ enemy }) => String(enemy))) ||
    "none";
  return (
    <table class="words duels">
      <thead>
        <tr>
          <th scope="col">one against one</th>
          <th scope="col">beats</th>
          <th scope="col">loses to</th>
        </tr>
      </thead>
      <tbody>
        {names.map((name) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{met(name, "wins")}</td>
            <td>{met(name, "loses")}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function UnitsScreen({ units }: ProjectView): JSX.Element | null {
  const [locks, setLocks] = useState(() => JSON.parse(sessionStorage.getItem("locks") ?? "[]") as string[]);
  const [freeCounters, setFreeCounters] = useState(false);
  const [effort, budget] = useEffort();
  useEffect(() => sessionStorage.setItem("locks", JSON.stringify(locks)), [locks]);
  if (!units) return null;
  const { names, stats, cells, sheet } = units;
  const hasDuels = units.duels.length > 0;
  const lock = names
    .flatMap((name) => stats.map((stat) => [name, ...stat].join(".")))
    .filter((cell) => locks.includes(cell) && new Set(cell.split(".")).size === cell.split(".").length);
  const toggle = (cell: string): void =>
    setLocks(locks.includes(cell) ? locks.filter((other) => other !== cell) : [...locks, cell]);
  const asText = [["unit", ...stats.map(headerOf)], ...names.map((name, row) => [name, ...cells[row]])]
    .map((row) => row.join("\t"))
    .join("\n");
  return (
    <>
      <section class="card">
        <h2>Your units</h2>
        <p class="note">
          Type in a cell to change it{sheet && `; Save writes that to ${sheet}`}.
          {stats.some(({ length }) => length > 1) && " A number under “against” multiplies the attack."}
        </p>
        <UnitTable {...units} locks={locks} toggle={toggle} />
        <p class="buttons">
          <button class="primary" onClick={() => act("start", { kind: "fix", lock, freeCounters, budget })}>
            Fix it
          </button>
          {effort}
          {hasDuels && <Checkbox label="Who beats whom may change" isOn={freeCounters} set={setFreeCounters} />}
        </p>
        <p class="note">
          This looks for the smallest change that makes every unit fair. You decide whether to take it.
        </p>
      </section>
      <JobPanel kinds={["fix"]} />
      <div class="halves">
        <LivePanel title="Is it fair?" has="verdicts" />
        <div>
          {hasDuels && (
            <section class="card">
              <h2>Who beats whom</h2>
              <Duels {...units} />
            </section>
          )}
          <details class="card">
            <summary>Paste a table, or add and remove units</summary>
            {sheet && <p class="note">A new table is kept in the config, and {sheet} stays as it is.</p>}
            <TableInput start={asText} send={(table) => attempt("table", table)} />
          </details>
        </div>
      </div>
    </>
  );
}
