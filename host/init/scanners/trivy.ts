/** Reads .trivyignore and .trivyignore.yaml. */

import { readDocument, readSourceText, settingsError } from "../../config/config.ts";
import { ConfigNode } from "../../config/config-node.ts";
import type { Reader } from "../../model/checker.ts";
import { isMoment } from "../../model/expiry.ts";
import { Disk } from "../../system/disk.ts";
import { suggestion } from "../../util/nearest.ts";
import { isNonEmptyString } from "../../util/values.ts";
import { readMap, readText } from "../migration/loose-values.ts";
import { withoutBraces } from "../migration/patterns.ts";
import type { ScannerConfig, Skip } from "./carry-over.ts";

const SECTIONS = ["misconfigurations", "vulnerabilities", "secrets", "licenses"];
const ENTRY_KEYS = ["id", "paths", "purls", "expired_at", "statement"];

/** A comment beside an id, or else the one above it, is its reason. */
function readLines(path: string, notes: string[]): Skip[] {
  const skips: Skip[] = [];
  let above: string[] = [];
  let followsComment = false;
  for (const line of readSourceText(new Disk(), path)
    .bytes.toString()
    .split(/\r\n?|\n/)) {
    const words = line.trim().split(/\s+/);
    const [id = ""] = words;
    const comment = /(?:^|\s)#+(.*)/.exec(line.trim())?.[1]?.trim();
    const isComment = id.startsWith("#");
    if (id === "" || (isComment && !followsComment)) above = [];
    followsComment = isComment;
    if (isComment) above.push(comment ?? "");
    else if (id !== "") {
      const expires = words.find((word) => word.startsWith("exp:"))?.slice("exp:".length);
      if (expires === undefined || isMoment(expires))
        skips.push({ id, expires, reason: comment ?? above.join(" ").trim() });
      else notes.push(`${id}: not carried over: its expiry "${expires}" is no date such as 2030-01-31`);
    }
  }
  return skips;
}

function readPaths(node: ConfigNode): string[] | undefined {
  const paths = node.items("paths: expected a list of globs").flatMap((item) => {
    const glob = item.required(isNonEmptyString, "paths: expected a glob") ?? "";
    return withoutBraces(glob) ?? item.refuse("paths: the braces stand for too many paths") ?? [];
  });
  return paths.length > 0 ? paths.map((glob) => `/${glob.replace(/^\.?\//, "")}`) : undefined;
}

function readEntry(entry: ConfigNode): Skip {
  // With a misspelt `paths` or `expired_at`, the rule would be off everywhere and for ever.
  entry.refuseUnknownKeys(ENTRY_KEYS);
  return {
    id: entry.at("id").required(isNonEmptyString, "expected an entry with an id") ?? "",
    paths: readPaths(entry.at("paths")),
    expires: entry.at("expired_at").optional(isMoment, "expired_at: expected a date, such as 2030-01-31"),
    reason: readText(entry.at("statement")).trim().replace(/\s+/g, " "),
  };
}

async function readYaml(path: string, reader: Reader, notes: string[]): Promise<Skip[]> {
  const document = await readDocument(readSourceText(new Disk(), path), reader);
  const file = new ConfigNode(document.value);
  for (const key of Object.keys(readMap(file)).filter((typed) => !SECTIONS.includes(typed)))
    notes.push(`${key}: Trivy has no such key either${suggestion(key, SECTIONS)}`);
  const skips = file.at("misconfigurations").items("expected a list of entries with an id").map(readEntry);
  if (file.problems.length > 0) throw await settingsError(document, file.problems);
  return skips;
}

export async function readTrivyIgnores(paths: string[], reader: Reader): Promise<ScannerConfig> {
  const notes: string[] = [];
  const all: Skip[][] = [];
  for (const path of paths)
    all.push(/\.ya?ml$/.test(path) ? await readYaml(path, reader, notes) : readLines(path, notes));
  const skips = all.flat().filter(({ id }) => {
    const isGlob = /[*?]/.test(id);
    if (isGlob) notes.push(`${id}: not carried over: Trivy takes no glob in this file`);
    return !isGlob;
  });
  // The flags of a run say what fails it, and the file does not.
  return { prefix: "trivy", skips, severityOf: () => undefined, notes };
}
