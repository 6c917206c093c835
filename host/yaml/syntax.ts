/** Parses one document with `yaml`, taking and refusing what kubectl's parser does. */
import { Composer, type CST, type Document, Lexer, Parser } from "yaml";

export const MAX_DEPTH = 256;
export const TOO_DEEP = `nesting is deeper than the limit of ${MAX_DEPTH} levels`;

/** `offset` counts UTF-16 units. */
export class YamlError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

type Scan = (this: { indentNext: number }) => Generator<string, unknown>;

/** kubectl lets brackets and quotes go on at any indentation. `yaml` has no option for that. */
function lexerForAnyIndentation(): Lexer {
  const lexer = new Lexer();
  const scans = lexer as unknown as Record<string, Scan>;
  for (const name of ["parseFlowCollection", "parseQuotedScalar"]) {
    const scan = scans[name] as Scan;
    scans[name] = function* () {
      const { indentNext } = this;
      this.indentNext = 0;
      const next = yield* scan.call(this);
      this.indentNext = indentNext;
      return next;
    };
  }
  return lexer;
}

function* tokensOf(text: string, lexer: Lexer): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of lexer.lex(text)) {
    yield* parser.next(lexeme);
    // Checked on the way, since `yaml` would run out of stack. The document and a scalar take a place each.
    if (parser.stack.length > MAX_DEPTH + 2) throw new YamlError(TOO_DEEP, parser.offset);
  }
  yield* parser.end();
}

/** kubectl takes a comment directly after a quote or a bracket. */
const TOLERATED = /^Comments must be separated/;

function compose(text: string, lexer: Lexer): Document.Parsed | YamlError {
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, merge: false });
  const [document, second] = composer.compose(tokensOf(text, lexer), true, text.length);
  const errors = (document as Document.Parsed).errors.filter(({ message }) => !TOLERATED.test(message));
  const [error] = errors.sort((a, b) => a.pos[0] - b.pos[0]);
  if (error) return new YamlError(withoutSource(error.message), error.pos[0]);
  if (second?.contents?.range[0] !== second?.contents?.range[1]) {
    return new YamlError(
      'kubectl ignores all that follows "..."; start this document with "---"',
      second?.range[0] ?? 0,
    );
  }
  return document as Document.Parsed;
}

/** Some of the parser's messages quote the source, which may be a secret. */
function withoutSource(message: string): string {
  const cause = message.replace(/(?:: .*|(?<=escape sequence \\.).*)$/s, "");
  return cause.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase());
}

const CONTROL = /[^\P{Cc}\t\n\r\x85]|[\ufffe\uffff]/u;

export function parseSyntax(source: string): Document.Parsed {
  const control = CONTROL.exec(source);
  if (control) {
    const hint = control[0] === "\0" ? "; if the file is UTF-16, save it as UTF-8 or with a byte order mark" : "";
    throw new YamlError(`control characters are not allowed${hint}`, control.index);
  }
  const lines = source.replace(/\r(?!\n)|\x85/g, "\n");
  const text = lines.endsWith("\n") ? lines : `${lines}\n`;
  const strict = compose(text, new Lexer());
  if (!(strict instanceof YamlError)) return strict;
  // The strict error is the one to show: it is near the fault, not at the end of the file.
  const lenient = compose(text, lexerForAnyIndentation());
  if (lenient instanceof YamlError) throw strict;
  return lenient;
}
