import { TOO_DEEP, TOO_LARGE } from "../document/building";
import { Document, ReadStatus } from "../document/document";
import { JsonReader, NUMBER_TOO_LARGE } from "../document/json-reader";
import { Source } from "../document/source";
import { byteAt, isWhitespace, NEWLINE, OPEN_BRACE, OPEN_BRACKET, QUOTE } from "../text/ascii";
import { readYamlStream } from "./yaml/stream";

const INVALID_JSON = "invalid JSON: ";

/** This reads a file as kubectl does, whatever its name: as JSON values while they last, and the rest as YAML. */
export function readDocuments(source: Source): Document[] {
  const reader = new JsonReader(source);
  if (reader.peek() != OPEN_BRACE && reader.peek() != OPEN_BRACKET) return readYamlStream(source, source.contentStart);
  const opening = reader.position;
  const documents: Document[] = [];
  while (!reader.isAtEnd()) {
    const start = reader.position;
    const root = reader.readNext();
    if (root === null) break;
    documents.push(Document.read(root, start, reader.position));
  }
  if (reader.error == "") return documents;

  const failure = jsonFailure(reader, source);
  // YAML cannot mend a limit or an early end, and after a second value kubectl does not try it.
  if (failure.reason == reader.error || reader.position >= source.end || documents.length > 1) {
    documents.push(failure);
    return documents;
  }
  const from = documents.length == 0 ? source.contentStart : restOfStream(documents[0].end);
  // kubectl looks four bytes ahead for the end of the value's line, and fails if the input is shorter.
  if (documents.length == 1 && source.end - from + <usize>(byteAt(from - 1) == NEWLINE) < 4) {
    documents.push(failure);
    return documents;
  }
  const rest = readYamlStream(source, from);
  if (rest.length > 0 && isMeantAsJson(opening)) explainAsJson(rest[0], failure);
  return documents.concat(rest);
}

function explainAsJson(document: Document, failure: Document): void {
  if (document.outcome != ReadStatus.Unsure || failure.position < document.start || failure.position >= document.end)
    return;
  document.position = failure.position;
  document.reason = failure.reason;
  document.isInvalidJson = true;
}

function jsonFailure(reader: JsonReader, source: Source): Document {
  const isLimit = reader.error == TOO_DEEP || reader.error == TOO_LARGE || reader.error == NUMBER_TOO_LARGE;
  let position = reader.position;
  // An early end is shown after the last text, not on an empty line below it.
  if (position >= source.end) while (isWhitespace(byteAt(position - 1))) position--;
  return Document.stopped(ReadStatus.Refused, position, isLimit ? reader.error : INVALID_JSON + reader.error);
}

/** This skips the white space that ends the line of a JSON value. */
function restOfStream(valueEnd: usize): usize {
  let at = valueEnd;
  while (isWhitespace(byteAt(at)) && byteAt(at - 1) != NEWLINE) at++;
  return at;
}

/** This says whether the brackets lead to a key in double quotes, as YAML's seldom do. */
function isMeantAsJson(opening: usize): bool {
  let at = opening;
  while (isWhitespace(byteAt(at)) || byteAt(at) == OPEN_BRACE || byteAt(at) == OPEN_BRACKET) at++;
  return byteAt(at) == QUOTE;
}
