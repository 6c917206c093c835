/** Parses one document with `yaml`, taking and refusing what kubectl's parser does. */
import { Composer, type CST, type Document, type ErrorCode, type ParsedNode, Parser, type YAMLError } from "yaml";
import { Dialect } from "./dialect.ts";
import { INVALID_TAG, MAX_DEPTH, TOO_DEEP, YamlError } from "./error.ts";
import { leftoverInLine } from "./paste.ts";

/** Each takes up to some 600 bytes of memory, however short it is. */
const MOST_LEXEMES = 2_000_000;
const TOO_MANY = "this document needs the slower reader, whose limit is 2 million tokens; split the document";

const AFTER_END = 'kubectl ignores all that follows "..."; start this document with "---"';

const CONTROL = /[^\P{Cc}\t\n\r\x85]|[\ufffe\uffff]/u;
const OTHER_BREAKS = /\r(?!\n)|[\x85\u2028\u2029]/g;

/** kubectl takes a comment directly after a quote or a bracket. Escapes are judged with the scalar's text. */
const TOLERATED = /^(?:Comments must be separated|Invalid escape|Block scalars with more-indented leading)/;

/** `yaml`'s own words for these errors are jargon, or quote the source. */
const WORDING: Partial<Record<ErrorCode, string>> = {
  BAD_INDENT: "this line is not indented like the others of its map or list",
  BAD_SCALAR_START: "text that starts with this character needs quotes",
  BLOCK_AS_IMPLICIT_KEY: 'a map or list cannot start here; check the indentation, or put text with ": " in quotes',
  MULTILINE_IMPLICIT_KEY: 'expected "key: value"; check the indentation, and the space after the colon',
  TAG_RESOLVE_FAILED: INVALID_TAG,
  UNEXPECTED_TOKEN: "unexpected text; check the indentation, quotes and brackets",
};

/** kubectl lets a block scalar's header stand in its key's column, where `yaml` would take it for the next key. */
function indentHeader(parser: Parser): void {
  const line = parser as unknown as { indent: number };
  const parent = parser.stack.at(-1);
  if (parent && "indent" in parent && parent.indent === line.indent) line.indent++;
}

function* tokensOf(dialect: Dialect): Generator<CST.Token> {
  const parser = new Parser();
  let count = 0;
  for (const lexeme of dialect.lexemes()) {
    if (++count > MOST_LEXEMES) throw new YamlError(TOO_MANY, parser.offset);
    if (dialect.isHeaderOfValue) indentHeader(parser);
    yield* parser.next(lexeme);
    // Checked on the way, since `yaml` would run out of stack. The document and a scalar take a place each.
    if (parser.stack.length > MAX_DEPTH + 2) throw new YamlError(TOO_DEEP, parser.offset);
  }
  yield* parser.end();
}

function compose(dialect: Dialect, length: number): Document.Parsed[] {
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, merge: false, keepSourceTokens: true });
  // `yaml` makes an Error of every fault, and their stack traces would take most of the time and memory.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return [...composer.compose(tokensOf(dialect), true, length)];
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function firstErrorOf(text: string, errors: YAMLError[]): YamlError | undefined {
  const [first, second] = errors.filter(({ message }) => !TOLERATED.test(message)).sort((a, b) => a.pos[0] - b.pos[0]);
  if (!first) return undefined;
  if (first.code === "BLOCK_AS_IMPLICIT_KEY" && second?.code === "MULTILINE_IMPLICIT_KEY") {
    // A key that is indented too far reads as more of the value above it, where `yaml` would point.
    const line = text.lastIndexOf("\n", second.pos[1] - 1) + 1;
    return new YamlError(WORDING.BAD_INDENT as string, line + text.slice(line).search(/\S/));
  }
  const message =
    WORDING[first.code] ?? first.message.replace(/(?<! ): .*/s, "").replace(/^[A-Z]/, (letter) => letter.toLowerCase());
  return new YamlError(message, first.pos[0]);
}

function refuseControls(source: string): void {
  const control = CONTROL.exec(source);
  if (!control) return;
  const hint = control[0] === "\0" ? "; if the file is UTF-16, save it as UTF-8 or with a byte order mark" : "";
  throw new YamlError(`control characters are not allowed${hint}`, control.index);
}

/** `source` ends in a line break. */
export function parseSyntax(source: string): ParsedNode | null {
  refuseControls(source);
  const text = source.replaceAll("\r\r\n", " \r\n").replace(OTHER_BREAKS, "\n");
  const dialect = new Dialect(text);
  const [document, ...ignored] = compose(dialect, text.length);
  const { errors, contents } = document as Document.Parsed;
  const lost = ignored.find(({ contents }) => contents?.range[0] !== contents?.range[1]);
  const faults = [dialect.fault, firstErrorOf(text, errors), lost && new YamlError(AFTER_END, lost.range[0])];
  const [fault] = faults.filter((found) => found !== undefined).sort((a, b) => a.offset - b.offset);
  if (fault) throw new YamlError(leftoverInLine(text, fault.offset) ?? fault.message, fault.offset);
  return contents;
}
