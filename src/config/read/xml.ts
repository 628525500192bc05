import { SaxesParser } from "saxes";

/** Far more than any row or list of styles has. */
const MOST_ELEMENTS_AT_ONCE = 500_000;

export interface XmlElement {
  /** Without its prefix. */
  readonly name: string;
  /** Such as `x:`, or empty. */
  readonly prefix: string;
  readonly attributes: Readonly<Partial<Record<string, string>>>;
  readonly children: XmlElement[];
  text: string;
  /** Offsets in the document: of its first character, and after its opening and its closing tag. */
  readonly start: number;
  readonly opened: number;
  end: number;
}

/** Visits the elements of this name with all that is in them, and holds only one at a time. */
export function eachElement(xml: string, name: string, visit: (element: XmlElement) => void): void {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  let held = 0;
  parser.on("opentag", ({ name: full, attributes }) => {
    const prefix = full.slice(0, full.indexOf(":") + 1);
    const own = full.slice(prefix.length);
    if (open.length === 0 && own !== name) return;
    if (++held > MOST_ELEMENTS_AT_ONCE) throw new RangeError(`<${name}> has too many elements`);
    const opened = parser.position;
    const start = xml.lastIndexOf("<", opened - 1);
    const element = { name: own, prefix, attributes, children: [], text: "", start, opened, end: opened };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  for (const event of ["text", "cdata"] as const)
    parser.on(event, (text) => {
      if (open.length > 0) open[open.length - 1].text += text;
    });
  parser.on("closetag", () => {
    const element = open.pop();
    if (element) element.end = parser.position;
    if (!element || open.length > 0) return;
    held = 0;
    visit(element);
  });
  parser.write(xml).close();
}

export function mapElements<T>(xml: string, name: string, map: (element: XmlElement) => T): T[] {
  const results: T[] = [];
  eachElement(xml, name, (element) => results.push(map(element)));
  return results;
}

export const childOf = (element: XmlElement, name: string): XmlElement | undefined =>
  element.children.find((child) => child.name === name);
