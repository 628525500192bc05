import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { tableOfFile } from "./connection.js";

/** Takes a table that is pasted, or chosen as a file. `send` returns what is wrong with it. */
export function TableInput({
  start = "",
  send,
}: {
  start?: string;
  send(table: { name: string; base64: string }): Promise<string | undefined>;
}): JSX.Element {
  const [text, setText] = useState<string>();
  const [trouble, setTrouble] = useState<string>();
  const use = (content: Blob | undefined, name: string): void => {
    if (content)
      void tableOfFile(content.slice(0, 2 ** 21), name)
        .then(send)
        .then((said) => (setTrouble(said), said ?? setText(undefined)));
  };
  return (
    <div class="paste">
      <textarea
        aria-label="Your table"
        rows={6}
        wrap="off"
        spellcheck={false}
        value={text ?? start}
        onInput={(event) => setText(event.currentTarget.value)}
        placeholder={
          "Copy the cells in your spreadsheet, with their headers, and paste them here.\n\nUnit\tHealth\tDamage\nKnight\t10\t3\nArcher\t6\t5"
        }
      />
      {trouble && (
        <p class="trouble" role="alert">
          {trouble}
        </p>
      )}
      <p class="buttons">
        <button class="primary" disabled={!text?.trim()} onClick={() => use(new Blob([text ?? ""]), "Your table")}>
          Use this table
        </button>
        <label class="button">
          Choose a file…
          <input
            type="file"
            class="unseen"
            accept=".csv,.tsv,.xlsx"
            onChange={({ currentTarget: { files } }) => use(files?.[0], files?.[0]?.name ?? "")}
          />
        </label>
      </p>
    </div>
  );
}
