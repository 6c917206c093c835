/** Sits between `yaml`'s lexer and its parser, and turns YAML 1.2 into the older dialect that kubectl reads. */

import { CST } from "yaml";
import { orElse } from "../../util/errors.ts";
import { INVALID_TAG, TAB_INDENT, YamlError } from "./error.ts";
import { type LexemeType, typedLexemes } from "./lexer.ts";

const COLON_BEFORE_INDICATOR = /\s*:(?=[,[\]{}])/y;
const INDICATOR = /[,[\]{}]/y;
const REST_OF_HEADER = /[ \t]*[#\r\n]/y;
const AFTER_QUOTE = /[ \t]*[#:,\]}\r\n]/y;
const WHITE_SPACE = /\s/y;
const TAG = /^!(?:<[\w\-;/?:@&=+$,.!~*'()[\]%]+>|[^<#]*)$/;

/** kubectl takes fewer characters than the standard, and only escapes that spell UTF-8. */
function isTag(lexeme: string): boolean {
  return orElse(() => decodeURIComponent(lexeme), undefined) !== undefined && TAG.test(lexeme);
}

export class Dialect {
  /** This is the earliest thing that kubectl would refuse, or read in a way that `yaml` cannot. */
  fault: YamlError | undefined;
  /** The last lexeme is a block scalar's header that starts a line, below the `:` or `-` that it belongs to. */
  isHeaderOfValue = false;
  #offset = 0;
  readonly #brackets: number[] = [];
  /** `#previous` passes over spaces, and `#content` passes over line breaks too. */
  #previous: LexemeType = "newline";
  #content: LexemeType = null;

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

  /** In `[-f, -]` the last dash is a scalar. */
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
    const isValue = this.#content === "map-value-ind" || this.#content === "seq-item-ind";
    this.isHeaderOfValue = type === "block-scalar-header" && this.#previous === "newline" && isValue;
    if (type === "flow-map-start" || type === "flow-seq-start") this.#brackets.push(this.#offset);
    if (type === "flow-map-end" || type === "flow-seq-end") this.#brackets.pop();
    if (type !== "space") this.#previous = type === "block-scalar" ? "newline" : type;
    if (type !== "space" && type !== "newline") this.#content = type;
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
        if (!isTag(lexeme)) return INVALID_TAG;
        return !this.#following(WHITE_SPACE, lexeme) && "a tag ends in a space; put text that starts with ! in quotes";
      case "block-scalar-header":
        return !this.#following(REST_OF_HEADER, lexeme) && "the text of | or > starts on the next line";
      case "directive-line":
        return "kubectl takes no directive such as %YAML; remove this line";
      case "doc-start":
        return 'kubectl sees "---" only after a line feed; save the file with LF or CRLF line ends';
      case "space":
        return !isInBrackets && lexeme.includes("\t") && this.#isIndentation() && TAB_INDENT;
      default:
        return false;
    }
  }

  /** A quote that is left open runs to the end, or to the start of the next quoted text. */
  #isUnclosed(quoted: string): boolean {
    return quoted.includes("\n") && !this.#following(AFTER_QUOTE, quoted);
  }

  /** A tab after a plain scalar is judged with the scalar's text, since it may continue it. */
  #isIndentation(): boolean {
    if (this.#previous === "newline") return this.#content !== "plain";
    return this.#previous === "seq-item-ind" || this.#previous === "explicit-key-ind";
  }

  #refuse(message: string, offset: number): void {
    if (!this.fault || offset < this.fault.offset) this.fault = new YamlError(message, offset);
  }
}
