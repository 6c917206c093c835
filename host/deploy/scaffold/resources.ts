/** Writes the plan as Kubewarden's custom resources. */

import { SEVERITIES, type Severity } from "../../model/catalogue.ts";
import type { CoveredKind } from "../../model/rule-coverage.ts";
import { typeMetaOf } from "../../pack/compiler/metadata.ts";
import { UserError } from "../../util/errors.ts";
import type { AddressOf } from "./addresses.ts";
import type { ScaffoldOptions } from "./options.ts";
import type { PlannedPolicy } from "./plan.ts";
import { auditAccess, contextAccess, labelsOf } from "./rbac.ts";
import { matchConditionsOf, webhookRulesOf } from "./requests.ts";

const API_VERSION = "policies.kubewarden.io/v1";
/** Kubewarden puts `kubewarden-policy-server-` and a server's name in a label, which holds 63 characters. */
const LONGEST_SERVER_NAME = 38;
const AUDIT_SEVERITIES: Record<Severity, string> = { error: "high", warning: "medium", info: "low" };

function auditAnnotations({ rules }: PlannedPolicy, { name }: ScaffoldOptions): Record<string, string> {
  const [category = name, ...others] = new Set(rules.map((rule) => rule.category));
  const worst = SEVERITIES.findLast((severity) => rules.some((rule) => rule.severity === severity)) ?? "info";
  return {
    "io.kubewarden.policy.category": others.length === 0 ? category : name,
    "io.kubewarden.policy.severity": AUDIT_SEVERITIES[worst],
  };
}

/** Only these policies fail closed. The audit scanner ignores match conditions, so they alone make complete reports. */
function canDeny({ role, reach }: PlannedPolicy): boolean {
  return role === "validator" && reach !== undefined;
}

function contextServerName({ name }: ScaffoldOptions): string {
  return `${name}-context`;
}

function policyResource(policy: PlannedPolicy, addressOf: AddressOf, options: ScaffoldOptions): object {
  const { name, role, mode } = policy;
  const { namespace, excludedNamespaces } = options;
  // The controller silently drops matchLabels.
  const matchExpressions = [{ key: "kubernetes.io/metadata.name", operator: "NotIn", values: excludedNamespaces }];
  return {
    apiVersion: API_VERSION,
    kind: namespace ? "AdmissionPolicy" : "ClusterAdmissionPolicy",
    metadata: { name, namespace, labels: labelsOf(options), annotations: auditAnnotations(policy, options) },
    spec: {
      policyServer: role === "context" ? contextServerName(options) : options.policyServer,
      module: addressOf(policy.module),
      mode,
      mutating: role === "mutator",
      failurePolicy: mode === "protect" && canDeny(policy) ? "Fail" : "Ignore",
      backgroundAudit: canDeny(policy),
      ...((role === "context" || role === "advisor") && { timeoutSeconds: 3 }),
      ...(role === "context" && { contextAwareResources: policy.reads.map(typeMetaOf) }),
      ...(!namespace && { namespaceSelector: { matchExpressions } }),
      matchConditions: matchConditionsOf(policy),
      rules: webhookRulesOf(policy),
      settings: policy.settings,
    },
  };
}

/** A list that hangs stalls every policy of its server, so these policies share none with those that deny. */
function contextServer(reads: CoveredKind[], options: ScaffoldOptions): object[] {
  const name = contextServerName(options);
  const excess = name.length - LONGEST_SERVER_NAME;
  if (excess > 0) {
    const most = options.name.length - excess;
    throw new UserError(`--name takes up to ${most} characters here, or Kubewarden cannot start the server ${name}`);
  }
  const { serverImage: image, serverPullSecret: imagePullSecret, serverInsecureSources: insecureSources } = options;
  const server = {
    apiVersion: API_VERSION,
    kind: "PolicyServer",
    metadata: { name, labels: labelsOf(options) },
    spec: { image, replicas: 1, serviceAccountName: name, imagePullSecret, insecureSources },
  };
  return [...contextAccess(name, reads, options), server];
}

/** Returns the resources in the order in which to apply them. */
export function resourcesOf(policies: PlannedPolicy[], addressOf: AddressOf, options: ScaffoldOptions): object[] {
  const reads = policies.flatMap((policy) => policy.reads);
  const audited = policies.filter(canDeny).flatMap(({ judges }) => judges);
  return [
    ...(options.wantsAuditRbac ? auditAccess(audited, options) : []),
    ...(reads.length > 0 ? contextServer(reads, options) : []),
    ...policies.map((policy) => policyResource(policy, addressOf, options)),
  ];
}
