import { folded } from "../../../util/text.js";

/** The headers that people give each column, folded. The first is our own. */
const HEADERS: Readonly<Record<string, readonly string[]>> = {
  name: ["name", "unit", "units", "unitname", "type", "unittype", "einheit", "einheiten", "typ", "bezeichnung"],
  hp: [
    "hp",
    "health",
    "hitpoints",
    "life",
    "maxhp",
    "leben",
    "lebenspunkte",
    "lp",
    "tp",
    "trefferpunkte",
    "gesundheit",
  ],
  attack: ["attack", "atk", "dmg", "damage", "angriff", "schaden"],
  defense: ["defense", "defence", "def", "armor", "armour", "verteidigung", "rüstung", "ruestung", "abwehr"],
  speed: ["speed", "spd", "tempo", "geschwindigkeit", "initiative"],
  range: ["range", "reichweite"],
};

export const BASIC = ["name", "hp", "attack"];

/** A spreadsheet keeps a name such as "=x" as text by an apostrophe, which a CSV file may still have. */
export const nameIn = (cell: string): string => cell.replace(/^'(?=[-+=@])/, "").replace(/\s+/g, " ");

/** A header as people write it: `Fire`, `against fire`, `Dmg vs. fire`. */
export const enemyIn = (header: string): string =>
  folded(
    nameIn(header).replace(
      /^((dmg|damage|attack|factor|schaden|angriff|faktor)[\s._]+)?(against|vs\.?|gegen)[\s._]+/i,
      "",
    ),
  );

/** What a header stands for. `own` has the user's header for some keys, which no other header then gets. */
export function keyOf(header: string, own: Readonly<Record<string, string>>): string | undefined {
  const text = folded(header.replace(/^#/, ""));
  const chosen = Object.keys(own).find((key) => folded(own[key]) === folded(header) || folded(own[key]) === text);
  return (
    chosen ?? Object.keys(HEADERS).find((key) => !(key in own) && HEADERS[key].includes(text.replace(/[_.:-]/g, "")))
  );
}
