/** Writes a report for each object with findings. The object owns its report, so the two are deleted together. */

import { rulesOf } from "../../model/catalogue.ts";
import type { Finding, HiddenFinding, Results } from "../../model/results.ts";
import { jsonText } from "../../report/json-text.ts";
import { sha256 } from "../../system/hash.ts";
import { groupedBy } from "../../util/lists.ts";

const SEVERITIES = { error: "high", warning: "medium", info: "info" };

/** OpenReports succeeds the policy working group's API, with the same fields under other names of kinds. */
const APIS = {
  policyreport: { apiVersion: "wgpolicyk8s.io/v1alpha2", kind: "PolicyReport" },
  openreports: { apiVersion: "openreports.io/v1alpha1", kind: "Report" },
};

export type ReportApi = keyof typeof APIS;

function resultOf(finding: Finding | HiddenFinding, category: string | undefined, seconds: number) {
  const { rule, severity, message, help, path, foundIn, fails, isDenied } = finding;
  const hiding = "hiding" in finding ? finding.hiding : undefined;
  return {
    source: "wardpack",
    policy: rule,
    category,
    result: hiding ? "skip" : fails ? "fail" : "warn",
    severity: SEVERITIES[severity],
    scored: true,
    message: help ? `${message}; ${help}` : message,
    timestamp: { seconds, nanos: 0 },
    properties: {
      path,
      foundIn: foundIn && `${foundIn.kind}/${foundIn.name}`,
      deniedAtAdmission: String(isDenied === true),
      hiddenBy: hiding?.by,
      reason: hiding?.reason,
    },
  };
}

function reportOf(api: ReportApi, { object, uid }: Finding, results: { result: string }[]): object {
  const { apiVersion, kind, namespace, name } = object;
  const count = (wanted: string): number => results.filter(({ result }) => result === wanted).length;
  return {
    apiVersion: APIS[api].apiVersion,
    kind: `${namespace ? "" : "Cluster"}${APIS[api].kind}`,
    metadata: {
      // Kubewarden's and Kyverno's own reports have the bare uid.
      name: `wardpack-${uid ?? sha256(JSON.stringify(object)).slice(0, 32)}`,
      namespace,
      labels: { "app.kubernetes.io/managed-by": "wardpack" },
      ownerReferences: uid && [{ apiVersion, kind, name, uid }],
    },
    scope: { apiVersion, kind, namespace, name, uid },
    summary: { pass: 0, fail: count("fail"), warn: count("warn"), error: 0, skip: count("skip") },
    results,
  };
}

/** Writes a List in JSON, which kubectl and any reader of YAML take. */
export function* policyReports(api: ReportApi, { findings, hidden, modules }: Results): Generator<string> {
  const categories = new Map(rulesOf(modules).map(({ name, category }) => [name, category]));
  const seconds = Math.floor(Date.now() / 1000);
  const byObject = groupedBy([...findings, ...hidden], ({ uid, file }) => uid ?? file);
  yield '{"apiVersion":"v1","kind":"List","metadata":{"annotations":{"wardpack/report":"audit"}},"items":[';
  let separator = "\n";
  for (const group of byObject.values()) {
    const results = group.map((finding) => resultOf(finding, categories.get(finding.rule), seconds));
    yield separator + jsonText(reportOf(api, group[0] as Finding, results));
    separator = ",\n";
  }
  yield "\n]}\n";
}
