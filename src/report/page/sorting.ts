const keyOf = (cell: HTMLElement): string => cell.querySelector("data")?.value ?? cell.textContent;

export function makeSortable(table: HTMLTableElement): void {
  const headers = [...table.querySelectorAll("thead th")];
  const [body] = table.tBodies;
  headers.forEach((header, column) =>
    header.addEventListener("click", () => {
      const direction = header.ariaSort === "ascending" ? -1 : 1;
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = direction > 0 ? "ascending" : "descending";
      const keyed = [...body.rows].map((row) => ({ row, text: keyOf(row.cells[column]) }));
      // Empty cells go last either way.
      keyed.sort(
        (a, b) =>
          Number(a.text === "") - Number(b.text === "") ||
          direction * (Number(a.text) - Number(b.text) || a.text.localeCompare(b.text)),
      );
      body.append(...keyed.map(({ row }) => row));
    }),
  );
}
