/** Tells the lines of a file that a diff must not show. */
import { addDocuments } from "../../check/documents.ts";
import { mergedSpans } from "../../report/excerpt.ts";
import type { Checker } from "../../runtime/checker.ts";
import { firstWhere } from "../editor/tree.ts";
import type { Line } from "./hunks.ts";

/** No reader looks into comments, where an old password is often left. */
const SECRET_COMMENT =
  /(?:^|\s)#.*(?:(?:pass|pwd|secret|token|key|credential)\w{0,20}["']?\s?[:=]|\bvalue:|:\/\/\S+@)/i;
const LONGEST_SEARCHED = 1000;

function mayCommentSecret({ text }: Line): boolean {
  const comment = text.search(/(?:^|\s)#/);
  return comment >= 0 && (text.length - comment > LONGEST_SEARCHED || SECRET_COMMENT.test(text.slice(comment)));
}

export async function secretLineTest(reader: Checker, bytes: Buffer): Promise<(line: Line) => boolean> {
  reader.begin("{}", "{}");
  const { parts, troubles } = await addDocuments(reader, bytes, 0);
  // Nothing is known of a document that is no manifest.
  const documents = reader.toJson(bytes).map(({ span }) => span);
  const unknown = troubles.flatMap(
    ({ position }) => documents[firstWhere(documents, ({ end }) => end > position)] ?? [],
  );
  const secrets = mergedSpans([...parts.flatMap(({ id, toFile }) => reader.secrets(id).map(toFile)), ...unknown]);
  return (line) =>
    (secrets[firstWhere(secrets, ({ end }) => end > line.start)]?.start ?? line.end) < line.end ||
    mayCommentSecret(line);
}
