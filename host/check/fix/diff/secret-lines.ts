/** Tells the lines of a file that a diff must not show. */

import { firstWhere } from "../../../lists.ts";
import { mergedSpans } from "../../../report/excerpt.ts";
import type { Checker, Span } from "../../../runtime/checker.ts";
import { addDocuments } from "../../documents.ts";
import type { Line } from "./hunks.ts";

/** No reader looks into comments, where an old password is often left. */
const SECRET_COMMENT =
  /(?:^|\s)#.*(?:(?:pass|pwd|secret|token|key|credential)\w{0,20}["']?\s?[:=]|\bvalue:|:\/\/\S+@)/i;
const LONGEST_SEARCHED = 1000;
/** A patch cannot escape them, and may be piped to a CI log: an escape character, or a command to the runner. */
const ACTS_IN_LOG = /[^\P{Cc}\t\r\n\x7f-\x9f]|^\s*::|##(?:vso)?\[/u;

function mayCommentSecret({ text }: Line): boolean {
  const comment = text.search(/(?:^|\s)#/);
  return comment >= 0 && (text.length - comment > LONGEST_SEARCHED || SECRET_COMMENT.test(text.slice(comment)));
}

/** The document that holds a position, or else the gap between two, where nothing could be read. */
function stretchAt(documents: Span[], position: number, size: number): Span {
  const index = firstWhere(documents, ({ end }) => end > position);
  const next = documents[index];
  return next && next.start <= position ? next : { start: documents[index - 1]?.end ?? 0, end: next?.start ?? size };
}

export async function secretLineTest(reader: Checker, bytes: Buffer): Promise<(line: Line) => boolean> {
  reader.begin("{}", "{}");
  const { parts, troubles } = await addDocuments(reader, bytes, 0);
  const documents = reader.toJson(bytes).flatMap(({ span }) => (span.end > span.start ? span : []));
  // Nothing is known of a document that is no manifest.
  const unknown = troubles.flatMap(({ span, position }) => [span, stretchAt(documents, position, bytes.length)]);
  const secrets = mergedSpans([...parts.flatMap(({ id, toFile }) => reader.secrets(id).map(toFile)), ...unknown]);
  return (line) =>
    (secrets[firstWhere(secrets, ({ end }) => end > line.start)]?.start ?? line.end) < line.end ||
    mayCommentSecret(line) ||
    ACTS_IN_LOG.test(line.text);
}
