/** Writes the report for programs. Fields may be added to it, but none may change. */
import type { Unrendered } from "../model/deployment.ts";
import type { ObjectId } from "../model/records.ts";
import type { Finding, Hiding, Results } from "../model/results.ts";
import { distinctDeployments, isAccepted, reasonOf } from "../model/unrendered.ts";
import type { Changes } from "../model/update.ts";
import { remembering } from "../util/once.ts";
import type { ReportContext } from "./formats.ts";
import { jsonList, jsonText } from "./json-text.ts";
import { countByRule } from "./statistics.ts";

export const JSON_SIGNATURE = /^\{\s*"version":\s*\d+,\s*"findings":/;

/**
 * The JSON is written by hand, since most of a large report is findings that say the same things. Every finding has a
 * line, as programs expect. Where only the file is known, it is line 1 with `lineUnknown`.
 */
function fieldsOf(finding: Finding, json: (value: unknown) => string): string {
  const { rule, severity, message, help, file, line = 1, column = 1, object, path, renderings, written, fix } = finding;
  const { template } = finding;
  const end = written?.text.position(written.span.end);
  return (
    `"rule":${json(rule)},"severity":"${severity}","message":${json(message)},"help":${json(help)}` +
    `,"file":${json(file)},"line":${line},"column":${column}` +
    (end ? `,"endLine":${end.line},"endColumn":${end.column}` : "") +
    (finding.line === undefined ? ',"lineUnknown":true' : "") +
    `,"object":${json(object)},"path":${json(path)}` +
    (renderings ? `,"renderings":${jsonText(renderings)}` : "") +
    (template ? `,"template":${jsonText({ file: template.file, line: template.line })}` : "") +
    (finding.foundIn ? `,"foundIn":${jsonText(finding.foundIn)}` : "") +
    // The patch is never shown, since it may copy a secret from one field to another.
    (fix && (written || fix.obstacle)
      ? `,"fix":{"safe":${fix.safe}${fix.obstacle ? `,"obstacle":${json(fix.obstacle)}` : ""}}`
      : "")
  );
}

function hidingFieldsOf({ by, reason, isDenied }: Hiding): string {
  return `"hiddenBy":"${by}",${reason ? `"reason":${jsonText(reason)},` : ""}"deniedAtAdmission":${isDenied}`;
}

function objectJson({ apiVersion, kind, namespace, name }: ObjectId): ObjectId {
  return { apiVersion, kind, namespace: namespace || undefined, name: name || undefined };
}

function unrenderedJson(unrendered: Unrendered): string {
  const { object, file, line = 1, remedy, isFault = false, isPartial = false, acceptedFor } = unrendered;
  return jsonText({
    object: objectJson(object),
    ...{ file, line, reason: reasonOf(unrendered), accepted: isAccepted(unrendered), acceptedFor },
    ...{ remedy, fault: isFault, partial: isPartial },
  });
}

function deploymentsOf({ deployments, unrendered }: Results): object | undefined {
  const accepted = distinctDeployments(unrendered.filter(isAccepted)).length;
  return deployments.total > 0 || unrendered.length > 0 ? { ...deployments, accepted } : undefined;
}

function* changesJson(changes: Changes): Generator<string> {
  yield `,\n "changes":{"base":${jsonText(changes.base)}`;
  for (const name of ["added", "changed", "removed"] as const) {
    yield `,\n "${name}":`;
    yield* jsonList(changes[name], ({ object, file, target }) =>
      jsonText({ object: objectJson(object), file, target }),
    );
  }
  yield "}";
}

export function* jsonReport(results: Results, context: Pick<ReportContext, "wantsStatistics">): Generator<string> {
  const { findings, fixed, files, objects } = results;
  const json = remembering((value: unknown) => jsonText(value));
  const findingJson = (finding: Finding): string =>
    `{${fieldsOf(finding, json)}${finding.isDenied === undefined ? "" : `,"deniedAtAdmission":${finding.isDenied}`}}`;
  const lists = {
    findings: jsonList(findings, findingJson),
    errors: jsonList(results.errors, (error) => jsonText({ ...error, unrendered: undefined })),
    unrendered: jsonList(results.unrendered, unrenderedJson),
    skipped: jsonList(results.skipped),
    kindsWithoutSchema: jsonList(results.kindsWithoutSchema),
    hidden: jsonList(results.hidden, (finding) => `{${fieldsOf(finding, json)},${hidingFieldsOf(finding.hiding)}}`),
    notices: jsonList(results.notices),
    controls: results.controls && jsonList(results.controls),
    fixed: fixed && jsonList(fixed, findingJson),
    statistics: context.wantsStatistics && jsonList(countByRule(findings)),
  };
  yield '{"version":1';
  for (const [name, list] of Object.entries(lists)) {
    if (!list) continue;
    yield `,\n "${name}":`;
    yield* list;
  }
  const counts = { error: results.count("error"), warning: results.count("warning"), info: results.count("info") };
  const denied = results.audited && results.deniedObjects;
  const summary = { files, objects, ...counts, deployments: deploymentsOf(results), denied };
  if (results.changes) yield* changesJson(results.changes);
  if (results.audited) yield `,\n "cluster":${jsonText(results.audited)}`;
  yield `,\n "summary":${jsonText(summary)}}\n`;
}
