/** This reads the expressions that Flux substitutes. Its grammar is narrower than a shell's, and differs from it. */

const MAX_DEPTH = 100;

/** The message quotes none of the text, which may be a Secret. */
export class SubstitutionError extends Error {
  /** This is where the outermost expression starts in the text. */
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export type Part = string | Expression;

export interface Expression {
  name: string;
  /** This is spelled as in the text. It is empty for `${NAME}`, and "length" for `${#NAME}`. */
  operator: string;
  operands: Part[];
  /** This is where the outermost expression starts in the text. */
  offset: number;
}

const NAME = /[\p{L}\p{Nd}_]+/uy;
const OPERATOR = /:[-=?+]?|=|[,^]{1,2}|\/[/#%]?|##?|%%?/y;
const DEFAULT_OPERATORS = new Set(["=", ":=", ":-", ":?", ":+"]);

export const givesDefault = (operator: string): boolean => DEFAULT_OPERATORS.has(operator);

class Parser {
  private readonly text: string;
  private position = 0;
  private outermost = 0;

  constructor(text: string) {
    this.text = text;
  }

  parts(): Part[] {
    const parts: Part[] = [];
    while (this.position < this.text.length) {
      this.outermost = this.position;
      parts.push(this.isAt("${") ? this.expression(1) : this.literal("", ["$$"]));
    }
    return parts;
  }

  private expression(depth: number): Expression {
    if (depth > MAX_DEPTH) this.fail(`expressions are nested more than ${MAX_DEPTH} deep`);
    this.position += "${".length;
    const isLength = this.take(/#/y) !== undefined;
    const name = this.take(NAME) ?? this.fail("the expression does not start with the name of a variable");
    const operator = isLength ? "length" : (this.take(OPERATOR) ?? "");
    const operands = this.operands(operator, depth);
    if (this.take(/}/y) === undefined)
      this.fail(
        operator === "" && this.position < this.text.length
          ? "the name of the variable is followed by neither a closing brace nor an operator that Flux knows"
          : "the expression lacks its closing brace",
      );
    return { name, operator, operands, offset: this.outermost };
  }

  private operands(operator: string, depth: number): Part[] {
    if (givesDefault(operator)) {
      const parts: Part[] = [];
      while (this.position < this.text.length && !this.isAt("}")) parts.push(this.operand(depth, "}"));
      return parts;
    }
    if (operator === ":") {
      // Flux loses its place if a character of several bytes follows the colon.
      if (this.text.charCodeAt(this.position) > 0x7f) this.fail("the position of the substring is no number");
      const start = this.operand(depth, ":}");
      return this.take(/:+/y) === undefined ? [start] : [start, this.operand(depth, "}")];
    }
    if (operator.startsWith("/")) {
      const escapes = ["$$", "\\/", "\\\\"];
      const sought = this.operand(depth, "/", escapes);
      if (this.take(/\/+/y) === undefined) this.fail("the replacement lacks the slash after the text to replace");
      return this.isAt("}") ? [sought] : [sought, this.operand(depth, "}", escapes)];
    }
    return /^[#%]/.test(operator) ? [this.operand(depth, "}")] : [];
  }

  /** An operand is one expression or one run of text, never a mix. */
  private operand(depth: number, stops: string, escapes: string[] = []): Part {
    if (this.isAt("${")) return this.expression(depth + 1);
    return this.literal(stops, escapes) || this.fail("the operator lacks its operand");
  }

  /** Each of `escapes` has two characters, and stands for the second. */
  private literal(stops: string, escapes: string[]): string {
    let result = "";
    let start = this.position;
    for (; this.position < this.text.length; this.position++) {
      const character = this.text.charAt(this.position);
      if (stops.includes(character)) break;
      if (character !== "$" && character !== "\\") continue;
      if (this.isAt("${")) break;
      if (!escapes.some((pair) => this.isAt(pair))) continue;
      result += this.text.slice(start, this.position);
      start = ++this.position;
    }
    return result + this.text.slice(start, this.position);
  }

  private isAt(text: string): boolean {
    return this.text.startsWith(text, this.position);
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.text)?.[0];
    this.position += found?.length ?? 0;
    return found;
  }

  private fail(message: string): never {
    throw new SubstitutionError(message, this.outermost);
  }
}

export const parseExpressions = (text: string): Part[] => new Parser(text).parts();
