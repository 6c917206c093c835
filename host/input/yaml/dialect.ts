/** Sits between `yaml`'s lexer and its parser, and turns YAML 1.2 into the older dialect that kubectl reads. */
import { CST } from "yaml";
import type { Fault } from "./error.ts";
import { type LexemeType, typedLexemes } from "./lexer.ts";

const COLON_BEFORE_INDICATOR = /\s*:(?=[,[\]{}])/y;
const INDICATOR = /[,[\]{}]/y;
const REST_OF_HEADER = /[ \t]*[#\r\n]/y;
const AFTER_QUOTE = /[ \t]*[#:,\]}\r\n]/y;
const WHITE_SPACE = /\s/y;

export class Dialect {
  /** The earliest thing that kubectl would refuse, or read in a way that `yaml` cannot. */
  fault: Fault | undefined;
  #offset = 0;
  /** Where the brackets that are open start. */
  readonly #brackets: number[] = [];
  /** The last lexeme that is no space, and the last that is no line break either. */
  #previous: LexemeType = "newline";
  #content = { type: null as LexemeType, offset: 0 };
  #hasExplicitKey = false;

  constructor(private readonly text: string) {}

  *lexemes(): Generator<string> {
    for (const { type, lexeme, end } of typedLexemes(this.text)) {
      if (type === "doc-mode" || type === "flow-error-end") yield lexeme;
      else if (type === "block-scalar") yield* [CST.SCALAR, this.#take(type, lexeme)];
      // It was taken as the end of a plain scalar.
      else if (end <= this.#offset && this.#previous === "plain") continue;
      else if (type === "plain" || this.#isDashInBrackets(type))
        yield* [CST.SCALAR, this.#take("plain", this.#extended(lexeme))];
      else yield this.#take(type, lexeme);
    }
    const unclosed = this.#brackets.at(-1);
    if (unclosed !== undefined) this.#refuse("this bracket is never closed", unclosed);
  }

  #following(pattern: RegExp, lexeme: string): string | undefined {
    pattern.lastIndex = this.#offset + lexeme.length;
    return pattern.exec(this.text)?.[0];
  }

  /** `[-f, -]` */
  #isDashInBrackets(type: LexemeType): boolean {
    return type === "seq-item-ind" && this.#brackets.length > 0 && this.#following(INDICATOR, "-") !== undefined;
  }

  /** In `[a:, b]` the colon belongs to the scalar. */
  #extended(plain: string): string {
    return plain + ((this.#brackets.length > 0 && this.#following(COLON_BEFORE_INDICATOR, plain)) || "");
  }

  #take(type: LexemeType, lexeme: string): string {
    const objection = this.#objection(type, lexeme);
    if (objection) this.#refuse(objection, this.#offset);
    if (type === "flow-map-start" || type === "flow-seq-start") this.#brackets.push(this.#offset);
    if (type === "flow-map-end" || type === "flow-seq-end") this.#brackets.pop();
    if (type === "explicit-key-ind" || type === "map-value-ind") this.#hasExplicitKey = type === "explicit-key-ind";
    if (type !== "space") this.#previous = type === "block-scalar" ? "newline" : type;
    if (type !== "space" && type !== "newline") this.#content = { type, offset: this.#offset };
    this.#offset += lexeme.length;
    return lexeme;
  }

  #objection(type: LexemeType, lexeme: string): string | false {
    const isInBrackets = this.#brackets.length > 0;
    switch (type) {
      case "plain":
        return isInBrackets && /^:|\?/.test(lexeme) && 'in brackets, text with a "?" or a leading ":" needs quotes';
      case "single-quoted-scalar":
      case "double-quoted-scalar":
        return this.#isUnclosed(lexeme) && "this quote is never closed";
      case "anchor":
      case "alias":
        return (
          !/^.[\w-]+$/.test(lexeme) &&
          'the name of an anchor takes only letters, digits, "-" and "_"; put text that starts with & or * in quotes'
        );
      case "tag":
        return !this.#following(WHITE_SPACE, lexeme) && "a tag ends in a space; put text that starts with ! in quotes";
      case "block-scalar-header":
        return !this.#following(REST_OF_HEADER, lexeme) && "the text of | or > starts on the next line";
      case "directive-line":
        return "kubectl takes no directive such as %YAML; remove this line";
      case "doc-start":
        return 'kubectl sees "---" only after a line feed; save the file with LF or CRLF line ends';
      case "map-value-ind":
        return isInBrackets && this.#isBelowKey() && "a key and its colon must be on one line";
      case "space":
        return !isInBrackets && lexeme.includes("\t") && this.#isIndentation() && "indent with spaces, not tabs";
      default:
        return false;
    }
  }

  /** A quote that is left open runs to the end, or to the start of the next quoted text. */
  #isUnclosed(quoted: string): boolean {
    return quoted.includes("\n") && !this.#following(AFTER_QUOTE, quoted);
  }

  #isBelowKey(): boolean {
    return !this.#hasExplicitKey && this.text.slice(this.#content.offset, this.#offset).includes("\n");
  }

  /** kubectl lets a tab pass on the empty lines that could still continue a plain scalar. */
  #isIndentation(): boolean {
    if (this.#previous === "newline")
      return this.#content.type !== "plain" || this.text.startsWith("\n\t", this.#offset - 1);
    return this.#previous === "seq-item-ind" || this.#previous === "explicit-key-ind";
  }

  #refuse(message: string, offset: number): void {
    if (!this.fault || offset < this.fault.offset) this.fault = { message, offset };
  }
}
