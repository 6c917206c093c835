import { OPEN_BRACE, OPEN_BRACKET } from "../text/ascii";
import { TOO_DEEP, TOO_LARGE } from "./building";
import { Document, Outcome } from "./document";
import { JsonReader } from "./json-reader";
import { Source } from "./source";
import { readYamlStream } from "./yaml/stream";

/** Reads a file as kubectl does, whatever its name: as a stream of JSON values if it is one, else as YAML. */
export function readDocuments(source: Source): Document[] {
  const reader = new JsonReader(source);
  if (reader.peek() != OPEN_BRACE && reader.peek() != OPEN_BRACKET) return readYamlStream(source);
  const documents: Document[] = [];
  while (!reader.isAtEnd()) {
    const start = reader.position;
    const root = reader.readNext();
    if (root === null) break;
    documents.push(Document.read(root, start, reader.position));
  }
  if (reader.error == "") return documents;

  // YAML cannot mend these, and after a second value it could not be YAML.
  const isFinal =
    reader.error == TOO_DEEP || reader.error == TOO_LARGE || reader.position >= source.end || documents.length > 1;
  if (!isFinal) return readYamlStream(source);
  documents.push(Document.stopped(Outcome.Refused, reader.position, reader.error));
  return documents;
}
