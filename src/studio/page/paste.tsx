import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { tableOfFile } from "./connection.js";
import { Trouble } from "./fields.js";

/** Returns what is wrong with the table. */
type Send = (table: { name: string; base64: string }) => Promise<string | undefined>;

/** Takes a table that is pasted, or chosen as a file. */
export function TableInput({ start = "", send }: { start?: string; send: Send }): JSX.Element {
  const [text, setText] = useState<string>();
  const [trouble, setTrouble] = useState<string>();
  const use = async (content: Blob | undefined, name: string): Promise<void> => {
    if (!content) return;
    const said = await send(await tableOfFile(content.slice(0, 2 ** 21), name));
    setTrouble(said);
    if (said === undefined) setText(undefined);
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
      <Trouble text={trouble} Tag="p" />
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
