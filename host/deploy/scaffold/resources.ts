/** Writes the plan as Kubewarden's custom resources. */

import { SEVERITIES, type Severity } from "../../model/catalogue.ts";
import type { CoveredKind } from "../../model/rule-coverage.ts";
import { admissionRules, typeMetaOf } from "../../pack/compiler/metadata.ts";
import type { AddressOf } from "./addresses.ts";
import type { ScaffoldOptions } from "./options.ts";
import type { PlannedPolicy } from "./plan.ts";
import { auditAccess, contextAccess, labelsOf } from "./rbac.ts";

const API_VERSION = "policies.kubewarden.io/v1";
const AUDIT_SEVERITIES: Record<Severity, string> = { error: "high", warning: "medium", info: "low" };

/** The API server does not start unless it can write its own roles, and no pod starts without what these controllers make. */
const CONTROL_PLANE = [
  "system:apiserver",
  ...["clusterrole-aggregation-controller", "ephemeral-volume-controller", "root-ca-cert-publisher"]
    .concat("service-account-controller")
    .map((account) => `system:serviceaccount:kube-system:${account}`),
];

function auditAnnotations({ rules }: PlannedPolicy, { name }: ScaffoldOptions): Record<string, string> {
  const [category = name, ...others] = new Set(rules.map((rule) => rule.category));
  const worst = SEVERITIES.findLast((severity) => rules.some((rule) => rule.severity === severity)) ?? "info";
  return {
    "io.kubewarden.policy.category": others.length === 0 ? category : name,
    "io.kubewarden.policy.severity": AUDIT_SEVERITIES[worst],
  };
}

function isAudited({ role, rules }: PlannedPolicy): boolean {
  return role === "validator" && rules.some(({ denies }) => denies);
}

function contextServerName({ name }: ScaffoldOptions): string {
  return `${name}-context`;
}

function policyResource(policy: PlannedPolicy, addressOf: AddressOf, options: ScaffoldOptions): object {
  const { name, role, mode, rules } = policy;
  const { namespace, excludedNamespaces } = options;
  const mustAnswer = mode === "protect" && (role === "mutator" || rules.some(({ denies }) => denies));
  // The controller silently drops matchLabels.
  const matchExpressions = [{ key: "kubernetes.io/metadata.name", operator: "NotIn", values: excludedNamespaces }];
  const expression = `!(request.userInfo.username in [${CONTROL_PLANE.map((user) => `'${user}'`).join(", ")}])`;
  return {
    apiVersion: API_VERSION,
    kind: namespace ? "AdmissionPolicy" : "ClusterAdmissionPolicy",
    metadata: { name, namespace, labels: labelsOf(options), annotations: auditAnnotations(policy, options) },
    spec: {
      policyServer: role === "context" ? contextServerName(options) : options.policyServer,
      module: addressOf(policy.module),
      mode,
      mutating: role === "mutator",
      failurePolicy: mustAnswer ? "Fail" : "Ignore",
      backgroundAudit: isAudited(policy),
      ...(role === "context" && { timeoutSeconds: 3, contextAwareResources: policy.reads.map(typeMetaOf) }),
      ...(!namespace && { namespaceSelector: { matchExpressions } }),
      matchConditions: [{ name: "not-the-control-plane", expression }],
      rules: admissionRules(policy.judges),
      settings: policy.settings,
    },
  };
}

/** A list that hangs stalls every policy of its server, so these policies share none with those that deny. */
function contextServer(reads: CoveredKind[], options: ScaffoldOptions): object[] {
  const name = contextServerName(options);
  const server = {
    apiVersion: API_VERSION,
    kind: "PolicyServer",
    metadata: { name, labels: labelsOf(options) },
    spec: { image: options.serverImage, replicas: 1, serviceAccountName: name },
  };
  return [...contextAccess(name, reads, options), server];
}

/** Returns the resources in the order in which to apply them. */
export function resourcesOf(policies: PlannedPolicy[], addressOf: AddressOf, options: ScaffoldOptions): object[] {
  const reads = policies.flatMap((policy) => policy.reads);
  const audited = policies.filter(isAudited).flatMap(({ judges }) => judges);
  return [
    ...(options.wantsAuditRbac ? auditAccess(audited, options) : []),
    ...(reads.length > 0 ? contextServer(reads, options) : []),
    ...policies.map((policy) => policyResource(policy, addressOf, options)),
  ];
}
