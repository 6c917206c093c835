/** Puts calls of assembly/text/literals.ts in the place of string literals, which are UTF-16 with a header each. */
import type * as syntax from "assemblyscript";
import type binaryen from "assemblyscript/binaryen";
import { abbreviated, LONGEST_RUN } from "./abbreviations.ts";
import { constantsOf, rewriteParts, type Syntax } from "./syntax-tree.ts";

export const LITERALS_FILE = "assembly/text/literals";
const MOST_GAPS = 4;
const FUNCTIONS = ["literal", ...Array.from({ length: MOST_GAPS }, (_, index) => `template${index + 1}`)];
/** These flags make the functions known in every file. */
export const LITERAL_FLAGS: string[] = FUNCTIONS.flatMap((name) => ["--use", `~${name}=${LITERALS_FILE}/${name}`]);

const GAP = "\x01";
const LONGEST = 255;
const TEXTS_AN_INDEX_ENTRY = 8;
const WORD = 4;
const HEADER = 8;
/** Restoring a text may write this far before its start. */
const VECTOR = 16;
/** The compiler reads their arguments itself. */
const BUILT_INS = ["offsetof", "ERROR", "WARNING", "INFO"];
/** An identifier in these fields is no use of a variable. */
const NAME_FIELDS = ["name", "names", "property", "label"];

function isStorable(parts: string[]): boolean {
  const text = parts.join("");
  const isAscii = [...text].every((character) => character > GAP && character <= "\x7f");
  return text !== "" && isAscii && parts.join(GAP).length <= LONGEST;
}

/** Finds the file's string constants, but for those whose name it also gives to something else. */
function namedTexts(syntax: Syntax, source: syntax.Source): Map<string, string> {
  const declared: string[] = [];
  rewriteParts(syntax, source, (node, field) => {
    if (field === "name" && node instanceof syntax.IdentifierExpression) declared.push(node.text);
    return undefined;
  });
  const isUnique = (name: string): boolean => declared.indexOf(name) === declared.lastIndexOf(name);
  return new Map(
    constantsOf(syntax, source).flatMap(({ name, initializer: value }) => {
      const parts = value instanceof syntax.TemplateLiteralExpression && !value.tag ? value.parts : [];
      const texts = value instanceof syntax.StringLiteralExpression ? [value.value] : parts;
      return texts.length === 1 && isUnique(name.text) ? [[name.text, texts[0] as string]] : [];
    }),
  );
}

export class Literals {
  readonly #numbers = new Map<string, number>();

  constructor(private readonly syntax: Syntax) {}

  /** Literals outside functions or within array literals stay: there a constant is needed, or is cheaper. */
  replaceIn(source: syntax.Source): void {
    if (source.isLibrary || source.internalPath === LITERALS_FILE) return;
    const named = namedTexts(this.syntax, source);
    rewriteParts(this.syntax, source, (node) => {
      if (!(node instanceof this.syntax.FunctionDeclaration)) return undefined;
      if (node.body) rewriteParts(this.syntax, node.body, (part, field) => this.#replacement(part, field, named));
      return node;
    });
  }

  #replacement(node: syntax.Node, field: string, named: Map<string, string>): syntax.Node | undefined {
    const { syntax } = this;
    if (node instanceof syntax.ArrayLiteralExpression || node instanceof syntax.TypeNode) return node;
    if (node instanceof syntax.CallExpression && BUILT_INS.includes(node.expression.range.toString())) return node;
    if (node instanceof syntax.StringLiteralExpression) return this.#call(node, [node.value], []);
    if (node instanceof syntax.IdentifierExpression)
      return NAME_FIELDS.includes(field) ? node : this.#call(node, [named.get(node.text) ?? ""], []);
    if (!(node instanceof syntax.TemplateLiteralExpression) || node.tag) return undefined;
    rewriteParts(syntax, node, (part, field) => this.#replacement(part, field, named));
    const asText = (value: syntax.Expression) =>
      syntax.Node.createTemplateLiteralExpression(null, ["", ""], ["", ""], [value], value.range);
    return this.#call(node, node.parts, node.expressions.map(asText));
  }

  #call(node: syntax.Node, parts: string[], values: syntax.Expression[]): syntax.Node {
    const [text = ""] = parts;
    if (values.length === 0 && text.length > LONGEST) {
      const rest = this.#call(node, [text.slice(LONGEST - 1)], []);
      return rest === node ? node : this.#call(node, [text.slice(0, LONGEST - 1), ""], [rest]);
    }
    if (!isStorable(parts) || values.length > MOST_GAPS) return node;
    const { Node } = this.syntax;
    const number = Node.createIntegerLiteralExpression(i64_zero, node.range);
    // A text is numbered when the compiler reaches it, so that the text of code which is never called is left out.
    Object.defineProperty(number, "value", { enumerable: false, get: () => i64_new(this.#numberOf(parts.join(GAP))) });
    const name = Node.createIdentifierExpression(`~${FUNCTIONS[values.length]}`, node.range);
    return Node.createCallExpression(name, null, [number, ...values], node.range);
  }

  #numberOf(text: string): number {
    if (!this.#numbers.has(text)) this.#numbers.set(text, this.#numbers.size);
    return this.#numbers.get(text) as number;
  }

  /** Sets the globals, and returns the bytes to store at `start` and the end of the room that the strings need. */
  placeAt(start: number, tools: typeof binaryen, module: binaryen.Module): { bytes: Uint8Array; end: number } {
    const plain = [...this.#numbers.keys()];
    const { texts: short, runs } = abbreviated(plain);
    const table = runs.map((run) => run.padStart(LONGEST_RUN, "\0")).join("");
    const texts = short.map((text) => String.fromCharCode(text.length) + text);
    const index = Buffer.alloc(WORD * Math.ceil(texts.length / TEXTS_AN_INDEX_ENTRY));
    let at = start + index.length + table.length;
    for (const [number, text] of texts.entries()) {
      if (number % TEXTS_AN_INDEX_ENTRY === 0) index.writeUInt32LE(at, (WORD * number) / TEXTS_AN_INDEX_ENTRY);
      at += text.length;
    }
    const room = plain.reduce((sum, text) => sum + HEADER + 2 * text.length, VECTOR);
    const strings = WORD * Math.ceil((at + room) / WORD);
    for (const [name, address] of Object.entries({
      index: start,
      runs: start + index.length,
      strings,
      room: strings,
    })) {
      module.removeGlobal(`${LITERALS_FILE}/${name}`);
      module.addGlobal(`${LITERALS_FILE}/${name}`, tools.i32, name === "room", module.i32.const(address));
    }
    return {
      bytes: Buffer.concat([index, Buffer.from(table + texts.join(""), "latin1")]),
      end: strings + WORD * texts.length,
    };
  }
}
