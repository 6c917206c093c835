/** Tells the lines of a file that a diff must not show. */

import { maskedSpansOf, spansIn } from "../../document/masked-spans.ts";
import { addDocuments } from "../../document/parse.ts";
import type { Reader } from "../../model/checker.ts";
import type { DiffLine } from "./hunks.ts";

/** A patch may be piped to a CI log, and it cannot escape a control character or a command to the runner. */
const ACTS_IN_LOG = /[^\P{Cc}\t\r\n\x7f-\x9f]|^\s*::|##(?:vso)?\[/u;

const PLAIN_WORD = /^(?:[A-Za-z]?[a-z]*(?:[A-Z][a-z]+)?|[A-Z]{1,8}|\d{1,3})$/;
const ABOUT_SECRETS = /pass|pwd|secret|token|key|credential|login/i;

/** Prose is a heading or a comment of several plain words, none of which speaks of a secret. */
function isProse(text: string): boolean {
  const words = text.split(/(?:TODO|FIXME|NOTE):|[#.,()'-]|[^!-~]/).filter(Boolean);
  const isPlain = (words.length !== 1 || text.startsWith("##")) && words.every((word) => PLAIN_WORD.test(word));
  return text.startsWith("#") && isPlain && !ABOUT_SECRETS.test(text);
}

/** A line that a hunk cannot do without may hold a comment in prose. */
export type SecretTest = (line: DiffLine, isNeeded?: boolean) => boolean;

export async function secretLineTest(reader: Reader, bytes: Buffer): Promise<SecretTest> {
  reader.begin("{}", "{}");
  const masked = maskedSpansOf(reader, (await addDocuments(reader, bytes, 0)).parts);
  return (line, isNeeded) =>
    spansIn(masked, line).some(({ start, end }) => !(isNeeded && isProse(bytes.toString("utf8", start, end)))) ||
    ACTS_IN_LOG.test(line.text);
}
