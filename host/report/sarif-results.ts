/** Writes a finding as a SARIF result. Its JSON is written by hand, since most results repeat the parts of others. */

import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { ArtifactLocation, Message } from "sarif";
import { suggestedEdits } from "../editor/suggestion.ts";
import { objectLabel } from "../model/identity.ts";
import type { Span } from "../model/records.ts";
import type { Finding } from "../model/results.ts";
import type { SourceText } from "../model/source-text.ts";
import { remembering } from "../util/once.ts";
import { withoutControls } from "../util/printable.ts";
import { jsonText } from "./json-text.ts";
import type { RepositoryPaths } from "./repository.ts";
import { LEVELS } from "./sarif-rules.ts";
import { isFixable } from "./statistics.ts";
import { detailsOf } from "./wording.ts";

const UNSAFE = " (unsafe: it may change how the workload runs)";

/** Even in plain text, braces mark a placeholder and `[…](…)` a link. */
const literalLine = remembering((line: string) => withoutControls(line).replace(/[{}]/g, "$&$&"));

export function messageOf(...lines: string[]): Message {
  const text = lines.map(literalLine).join("\n");
  return { text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text };
}

export function artifactOf(file: string, repository: RepositoryPaths): ArtifactLocation {
  const path = repository.find(file);
  if (path === undefined && existsSync(file)) return { uri: pathToFileURL(file).href };
  const steps = (path ?? file).replace(/\p{Cs}/gu, "\ufffd").split("/");
  return { uri: steps.map(encodeURIComponent).join("/"), uriBaseId: path && "%SRCROOT%" };
}

function regionOf(text: SourceText, span: Span): string {
  const start = text.position(span.start);
  const end = text.position(span.end);
  return `{"startLine":${start.line},"startColumn":${start.column},"endLine":${end.line},"endColumn":${end.column}}`;
}

export class ResultFields {
  readonly #json = remembering((text: string) => jsonText(text));
  readonly #artifact = remembering((file: string) => jsonText(artifactOf(file, this.repository)));
  readonly #description = remembering((help: string) => jsonText(messageOf(help)));

  constructor(private readonly repository: RepositoryPaths) {}

  of(finding: Finding, ruleIndex: number): string {
    // GitHub needs a line, so the first stands for the whole file.
    const { rule, severity, message, file, line = 1, column, written, path } = finding;
    const region = written ? regionOf(written.text, written.span) : jsonText({ startLine: line, startColumn: column });
    const name = withoutControls(`${objectLabel(finding.object)} ${path}`.trimEnd());
    return (
      `"ruleId":${this.#json(rule)},"ruleIndex":${ruleIndex},"level":"${LEVELS[severity]}"` +
      `,"message":{"text":${jsonText(messageOf(message, ...detailsOf(finding)).text)}}` +
      `,"locations":[{"physicalLocation":{"artifactLocation":${this.#artifact(file)},"region":${region}}` +
      `,"logicalLocations":[{"fullyQualifiedName":${jsonText(name)}}]}]${this.#fixes(finding)}`
    );
  }

  #fixes(finding: Finding): string {
    const { written, fix, help, message, file } = finding;
    const edits = isFixable(finding) ? suggestedEdits(finding) : undefined;
    if (!written || !fix || !edits?.length) return "";
    const replacements = edits.map(({ span, text }) => {
      const inserted = text === "" ? "" : `,"insertedContent":{"text":${this.#json(text)}}`;
      return `{"deletedRegion":${regionOf(written.text, span)}${inserted}}`;
    });
    return (
      `,"fixes":[{"description":${this.#description((help || message) + (fix.safe ? "" : UNSAFE))}` +
      `,"artifactChanges":[{"artifactLocation":${this.#artifact(file)},"replacements":[${replacements.join(",")}]}]` +
      `,"properties":{"safe":${fix.safe}}}]`
    );
  }
}
