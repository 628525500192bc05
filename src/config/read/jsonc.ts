import {
  createScanner,
  findNodeAtLocation,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { InputError } from "../../contract/errors.js";
import type { Path } from "../../util/json.js";
import { LIMITS } from "../../util/limits.js";
import { quoted } from "../../util/text.js";

/** JSON with comments and trailing commas, which remembers where everything stands. */
export class JsonDocument {
  readonly value: unknown;
  /** Errors that still leave a value, each with its place. */
  readonly errors: string[] = [];
  private readonly root: Node;

  constructor(
    private readonly text: string,
    readonly name: string,
    private readonly firstLine = 1,
  ) {
    this.checkNesting();
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true });
    if (!root && text.trim() === "") throw new InputError(`${name}: it is empty`);
    if (!root || errors.length > 0)
      throw new InputError(`${this.placeAt(errors[0].offset)}: ${syntaxTrouble(text, errors[0])}`);
    this.root = root;
    this.value = this.valueOf(root, []);
  }

  /** `file:line`, if the document has that path. */
  placeOf(path: Path): string | undefined {
    const node = this.nodeAt(path);
    return node && this.placeAt(node.parent?.type === "property" ? node.parent.offset : node.offset);
  }

  /** An object's keys as the file orders them, which JavaScript doesn't keep for those that are numbers. */
  keysAt(path: Path): string[] | undefined {
    const { type, children } = this.nodeAt(path) ?? {};
    return type === "object" ? children?.map((property) => property.children?.[0].value as string) : undefined;
  }

  private nodeAt(path: Path): Node | undefined {
    const child = (node: Node | undefined, key: string | number): Node | undefined =>
      node && findNodeAtLocation(node, [node.type === "array" ? Number(key) : String(key)]);
    return path.reduce(child, this.root);
  }

  private placeAt(offset: number): string {
    return `${this.name}:${this.text.slice(0, offset).split("\n").length - 1 + this.firstLine}`;
  }

  /** Before parsing, which recurses. */
  private checkNesting(): void {
    const scanner = createScanner(this.text, true);
    for (let depth = 0; scanner.getPosition() < this.text.length;) {
      scanner.scan();
      const first = this.text[scanner.getTokenOffset()];
      if (first === "}" || first === "]") depth = Math.max(0, depth - 1);
      if ((first === "{" || first === "[") && ++depth > LIMITS.nesting) {
        throw new InputError(
          `${this.placeAt(scanner.getTokenOffset())}: it nests deeper than the limit of ${LIMITS.nesting}`,
        );
      }
    }
  }

  private valueOf(node: Node, path: Path): unknown {
    const { children = [] } = node;
    if (node.type === "array") return children.map((child, i) => this.valueOf(child, [...path, i]));
    if (node.type !== "object") return node.value;
    const entries = new Map<string, unknown>();
    for (const { offset, children: [name, value] = [] } of children) {
      const key = name.value as string;
      const trouble = entries.has(key)
        ? `duplicate key ${quoted(key)}`
        : key === "__proto__" && "this name is reserved";
      if (!trouble) entries.set(key, this.valueOf(value, [...path, key]));
      else if (this.errors.length < 100)
        this.errors.push(`${this.placeAt(offset)}: ${[...path, key].join(".")}: ${trouble}`);
    }
    return Object.fromEntries(entries);
  }
}

const EXPECTED: Record<string, string> = {
  PropertyNameExpected: "a key in double quotes",
  ValueExpected: "a value",
  ColonExpected: "a colon",
  CommaExpected: "a comma",
  CloseBraceExpected: "a closing }",
  CloseBracketExpected: "a closing ]",
  EndOfFileExpected: "the end of the file",
};

/** Only the first error is put into words: the rest mostly follow from it. */
function syntaxTrouble(text: string, { error, offset, length }: ParseError): string {
  const code = printParseErrorCode(error);
  const token = text.slice(offset, offset + length);
  const before = text.slice(Math.max(0, offset - 30), offset);
  const fraction = /(-?\d+),$/.exec(before);
  if (fraction && /^\d/.test(token)) {
    return `${fraction[1]},${token} has a decimal comma; write it with a point: ${fraction[1]}.${token}`;
  }
  if (/[“”„‟‘’‚«»]/.test(code === "InvalidSymbol" || code === "UnexpectedEndOfString" ? token : "")) {
    return `typographic quotes, as a word processor makes them; JSON needs straight ones (")`;
  }
  const invisible = code === "InvalidSymbol" ? /[\p{Zs}\p{C}]/u.exec(token)?.[0].codePointAt(0) : undefined;
  if (invisible !== undefined) {
    const name = `U+${invisible.toString(16).toUpperCase().padStart(4, "0")}`;
    return `an invisible character (${name}), such as a non-breaking space; replace it with a plain space`;
  }
  if (token.startsWith("'")) return `single quotes; JSON needs double ones (")`;
  if (token.startsWith("#")) return "a comment begins with //, not #";
  if (/^[-+]?\.\d|^\+\d/.test(token) || code === "UnexpectedEndOfNumber") {
    return `${token} is no JSON number; write it like 0.5 or -2`;
  }
  if (token.startsWith("−")) return `a typographic minus in ${token}; write a plain one (-)`;
  if (code === "InvalidEscapeCharacter" || code === "InvalidUnicode") {
    return `a lone backslash in ${token}; write paths with / or with \\\\`;
  }
  if (code === "InvalidSymbol")
    return `${quoted(token)} is no JSON; text needs double quotes, and true, false and null are lower case`;
  if (code === "UnexpectedEndOfString") return "a text has no closing quote";
  if (code === "UnexpectedEndOfComment") return "a comment has no closing */";
  if (code === "InvalidCharacter") return "a text contains a tab or another control character";
  return `expected ${EXPECTED[code] ?? "JSON"}, found ${token === "" ? "the end of the file" : token.slice(0, 40)}`;
}
