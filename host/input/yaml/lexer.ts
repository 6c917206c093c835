/** `yaml`'s lexer, with a type and a place for each lexeme. */
import { CST, Lexer } from "yaml";

export type LexemeType = CST.TokenType | "plain" | "block-scalar" | null;

type Scan = (this: { indentNext: number }) => Generator<string, unknown>;

/** kubectl lets brackets and quotes go on at any indentation. `yaml` has no option for that. */
class AnyIndentationLexer extends Lexer {}
for (const name of ["parseFlowCollection", "parseQuotedScalar"]) {
  const scans = AnyIndentationLexer.prototype as unknown as Record<string, Scan>;
  const scan = scans[name] as Scan;
  scans[name] = function* () {
    const { indentNext } = this;
    this.indentNext = 0;
    const next = yield* scan.call(this);
    this.indentNext = indentNext;
    return next;
  };
}

export function* typedLexemes(text: string): Generator<{ type: LexemeType; lexeme: string; end: number }> {
  let end = 0;
  let followsHeader = false;
  let announced: LexemeType = null;
  for (const lexeme of new AnyIndentationLexer().lex(text)) {
    const type: LexemeType = announced ?? CST.tokenType(lexeme);
    announced = type === "scalar" ? (followsHeader ? "block-scalar" : "plain") : null;
    followsHeader = type === "block-scalar-header" || (followsHeader && type !== "scalar");
    // These are marks that stand for no text.
    if (type !== "doc-mode" && type !== "flow-error-end" && type !== "scalar") end += lexeme.length;
    if (type !== "scalar") yield { type, lexeme, end };
  }
}
