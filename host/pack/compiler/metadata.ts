/** Writes the custom sections that describe a module to Kubewarden and to the command. */

import type { Catalogue } from "../../model/catalogue.ts";
import {
  apiVersionOf,
  BUILT_IN,
  type Kind,
  kindName,
  kindsAskedFor,
  kindsNamed,
  kindsReadBy,
  runsAtAdmission,
} from "../../model/kinds.ts";
import { repositoryOf, tagOf } from "../registry-address.ts";
import type { PolicyDefinition } from "./pack.ts";
import type { PackInfo } from "./pack-info.ts";

const HOST_CAPABILITIES = ["get_resource", "list_resources_all", "list_resources_by_namespace"].map(
  (name) => `kubernetes/${name}`,
);

export interface AdmissionRule {
  apiGroups: string[];
  apiVersions: string[];
  resources: string[];
  operations: string[];
}

export interface KubewardenMetadata {
  rules: AdmissionRule[];
  annotations: Record<string, string | undefined>;
  mutating: boolean;
  contextAwareResources: { apiVersion: string; kind: string }[];
  [field: string]: unknown;
}

/** A kind that a cluster may lack is left out, because it would make Kubewarden's audit fail the policy. */
function admittedKinds({ rules, apiGroups, ownRules = [] }: PolicyDefinition): Kind[] {
  const askedFor = ownRules.flatMap(({ kinds }) => kindsAskedFor(kinds)).map(kindName);
  const isWanted = (kind: Kind): boolean =>
    apiGroups.length > 0
      ? apiGroups.includes(kind.group)
      : BUILT_IN.includes(kind) || askedFor.includes(kindName(kind));
  return rules
    .flatMap((rule) => rule.kinds.flatMap(kindsNamed).filter(({ group }) => runsAtAdmission(rule, group)))
    .filter(isWanted);
}

function ruleFor({ group, version }: Kind, resources: string[], operations: string[]): AdmissionRule {
  return { apiGroups: [group], apiVersions: [version], resources, operations };
}

/** Kubewarden's audit ignores wildcards, so the rules list each resource. */
export function resourceRules(kinds: Kind[]): AdmissionRule[] {
  return [...new Set(kinds.map(apiVersionOf))].sort().map((apiVersion) => {
    const served = kinds.filter((kind) => apiVersionOf(kind) === apiVersion);
    return ruleFor(served[0] as Kind, [...new Set(served.map(({ plural }) => plural))].sort(), ["CREATE", "UPDATE"]);
  });
}

/** `pods` covers neither what `kubectl debug` adds nor a resize. Audit skips these rules, because they lack CREATE. */
export function subresourceRules(kinds: Kind[], rules: { category: string }[], scaled: Kind[] = []): AdmissionRule[] {
  const pod = kinds.find((kind) => kindName(kind) === "Pod");
  // The Pod Security Standards say nothing of a container's resources.
  const resize = rules.every(({ category }) => category === "pod-security") ? [] : ["pods/resize"];
  return [
    ...(pod ? [ruleFor(pod, ["pods/ephemeralcontainers", ...resize], ["UPDATE"])] : []),
    ...scaled.map((kind) => ruleFor(kind, [`${kind.plural}/scale`], ["UPDATE"])),
  ];
}

function ociUrlOf(policy: string, { registry }: PackInfo): string | undefined {
  return registry && `${registry.host}/${repositoryOf(registry, policy)}`;
}

/** Says where `wardpack push` puts the module, if the pack names its registry. */
export function imageOf(policy: string, pack: PackInfo): string | undefined {
  return pack.registry && `${ociUrlOf(policy, pack)}:${tagOf(pack.version)}`;
}

export function typeMetaOf(kind: Kind): { apiVersion: string; kind: string } {
  return { apiVersion: apiVersionOf(kind), kind: kind.kind };
}

/** kwctl refuses an empty list. */
function commaList(words: string[]): string | undefined {
  return [...new Set(words)].sort().join(", ") || undefined;
}

export function kubewardenMetadata(policy: PolicyDefinition, pack: PackInfo): KubewardenMetadata {
  const admitted = admittedKinds(policy);
  const read = kindsReadBy(policy.rules);
  const names = policy.ownRules && pack.name === policy.name ? [pack.name] : [pack.name, policy.name];
  return {
    protocolVersion: "v1",
    rules: [...resourceRules(admitted), ...subresourceRules(admitted, policy.rules)],
    annotations: {
      "io.artifacthub.displayName": names.join(" "),
      "io.artifacthub.keywords": commaList(policy.rules.map(({ category }) => category)),
      "io.artifacthub.resources": commaList(admitted.map(({ kind }) => kind)),
      "io.kubewarden.policy.title": names.join("-"),
      "io.kubewarden.policy.version": pack.version,
      "io.kubewarden.policy.description": policy.description,
      "io.kubewarden.policy.license": pack.license,
      "io.kubewarden.policy.ociUrl": ociUrlOf(policy.name, pack),
      "io.kubewarden.policy.url": pack.homepage,
      "io.kubewarden.policy.source": pack.source,
      "io.kubewarden.policy.author":
        pack.maintainer && `${JSON.stringify(pack.maintainer.name)} <${pack.maintainer.email}>`,
    },
    mutating: false,
    backgroundAudit: true,
    executionMode: "kubewarden-wapc",
    policyType: "kubernetes",
    contextAwareResources: read.map(typeMetaOf),
    hostCapabilities: read.length > 0 ? HOST_CAPABILITIES : [],
  };
}

export function catalogueOf(policy: PolicyDefinition): Catalogue {
  return {
    policy: policy.name,
    rules: policy.rules.map(({ name, category, severity, aliases, summary, fix, filesOnly, imagePart }) => {
      return { name, category, severity, aliases, summary, fix, filesOnly, imagePart };
    }),
  };
}
