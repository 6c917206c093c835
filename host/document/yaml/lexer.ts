/** Adapts `yaml`'s lexer to kubectl, and gives each lexeme a type and an offset. */
import { CST, Lexer } from "yaml";

export type LexemeType = CST.TokenType | "plain" | "block-scalar" | null;

/** These are private members of `yaml`'s lexer. */
interface Scanner {
  flowKey: boolean;
  indentNext: number;
  parseFlowCollection(): Generator<string, unknown>;
  parseQuotedScalar(): Generator<string, unknown>;
  parseLineStart(): Generator<string, unknown>;
  charAt(distance: number): string;
  pushUntil(isEnd: (character: string) => boolean): Generator<string, number>;
}

class KubectlLexer extends Lexer {}
const standard = Lexer.prototype as unknown as Scanner;
const scanner = KubectlLexer.prototype as unknown as Scanner;

// kubectl lets brackets and quotes go on at any indentation. `yaml` has no option for that.
for (const name of ["parseFlowCollection", "parseQuotedScalar"] as const) {
  scanner[name] = function* () {
    const { indentNext } = this;
    this.indentNext = 0;
    const next = yield* standard[name].call(this);
    this.indentNext = indentNext;
    return next;
  };
}

// The header of a block scalar may stand in its key's column, and the text is still indented further.
scanner.parseLineStart = function* () {
  const { indentNext } = this;
  let indent = 0;
  while (this.charAt(indent) === " ") indent++;
  const isHeader = indent === indentNext - 1 && /[|>]/.test(this.charAt(indent));
  const next = yield* standard.parseLineStart.call(this);
  if (isHeader) this.indentNext = indentNext;
  return next;
};

// kubectl ends the name of an alias at a colon, so that `*name: value` is an entry.
scanner.pushUntil = function (isEnd) {
  if (this.charAt(0) !== "*") return standard.pushUntil.call(this, isEnd);
  this.flowKey = true;
  return standard.pushUntil.call(this, (character) => character === ":" || isEnd(character));
};

export function* typedLexemes(text: string): Generator<{ type: LexemeType; lexeme: string; end: number }> {
  let end = 0;
  let followsHeader = false;
  let announced: LexemeType = null;
  for (const lexeme of new KubectlLexer().lex(text)) {
    const type: LexemeType = announced ?? CST.tokenType(lexeme);
    announced = type === "scalar" ? (followsHeader ? "block-scalar" : "plain") : null;
    followsHeader = type === "block-scalar-header" || (followsHeader && type !== "scalar");
    // These are marks that stand for no text.
    if (type !== "doc-mode" && type !== "flow-error-end" && type !== "scalar") end += lexeme.length;
    if (type !== "scalar") yield { type, lexeme, end };
  }
}
