/** The custom sections that describe a module to Kubewarden and to the command. */
import type { Catalogue } from "../runtime/catalogue.ts";
import { apiVersionOf, BUILT_IN, type Kind, kindsNamed, kindsReadBy, runsAtAdmission } from "./kinds.ts";
import type { PolicyDefinition } from "./pack.ts";

export const METADATA_SECTION = "io.kubewarden.metadata";

const HOST_CAPABILITIES = ["get_resource", "list_resources_all", "list_resources_by_namespace"].map(
  (name) => `kubernetes/${name}`,
);

export interface PackInfo {
  name: string;
  version: string;
  license?: string;
}

interface AdmissionRule {
  apiGroups: string[];
  apiVersions: string[];
  resources: string[];
  operations: string[];
}

/** No wildcards, which audit ignores, and no kind that a cluster may lack, which makes audit fail the policy. */
function admissionRules({ rules, apiGroups }: PolicyDefinition): AdmissionRule[] {
  const isWanted = (kind: Kind): boolean =>
    apiGroups.length > 0 ? apiGroups.includes(kind.group) : BUILT_IN.includes(kind);
  const kinds = rules
    .flatMap((rule) => rule.kinds.flatMap(kindsNamed).filter(({ group }) => runsAtAdmission(rule, group)))
    .filter(isWanted);
  const listed = [...new Set(kinds.map(apiVersionOf))].sort().map((apiVersion) => {
    const served = kinds.filter((kind) => apiVersionOf(kind) === apiVersion);
    return {
      apiGroups: [served[0]?.group ?? ""],
      apiVersions: [served[0]?.version ?? ""],
      resources: [...new Set(served.map((kind) => kind.plural))].sort(),
      operations: ["CREATE", "UPDATE"],
    };
  });
  // `pods` does not cover what `kubectl debug` adds.
  const ephemeral = {
    apiGroups: [""],
    apiVersions: ["v1"],
    resources: ["pods/ephemeralcontainers"],
    operations: ["UPDATE"],
  };
  return kinds.some((kind) => kind.plural === "pods") ? [...listed, ephemeral] : listed;
}

export function kubewardenMetadata(policy: PolicyDefinition, pack: PackInfo): object {
  const read = kindsReadBy(policy.rules);
  return {
    protocolVersion: "v1",
    rules: admissionRules(policy),
    annotations: {
      "io.artifacthub.displayName": `${pack.name} ${policy.name}`,
      "io.kubewarden.policy.title": `${pack.name}-${policy.name}`,
      "io.kubewarden.policy.version": pack.version,
      "io.kubewarden.policy.description": policy.description,
      "io.kubewarden.policy.license": pack.license,
    },
    mutating: false,
    backgroundAudit: true,
    executionMode: "kubewarden-wapc",
    policyType: "kubernetes",
    contextAwareResources: read.map((kind) => ({ apiVersion: apiVersionOf(kind), kind: kind.kind })),
    hostCapabilities: read.length > 0 ? HOST_CAPABILITIES : [],
  };
}

export function catalogueOf(policy: PolicyDefinition): Catalogue {
  return {
    policy: policy.name,
    rules: policy.rules.map(({ name, category, severity, aliases, summary, fix, filesOnly }) => {
      return { name, category, severity, aliases, summary, fix, filesOnly };
    }),
  };
}
