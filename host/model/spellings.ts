/** Trivy takes several names for a check. A rule lists the id that Trivy prints, and the other names follow from it. */

const TRIVY = "trivy:";

/** Trivy takes each slug with `kubernetes-` before it, too. */
const SLUGS: Record<string, string> = {
  "KCV-0093": "insecure-ingress-nginx",
  "KSV-0001": "no-self-privesc",
  "KSV-0002": "use-default-apparmor-profile",
  "KSV-0003": "drop-default-capabilities",
  "KSV-0004": "drop-unused-capabilities",
  "KSV-0005": "no-sysadmin-capability",
  "KSV-0006": "no-docker-sock-mount",
  "KSV-0007": "no-hostaliases",
  "KSV-0008": "no-shared-ipc-namespace",
  "KSV-0009": "no-host-network",
  "KSV-0010": "no-host-pid",
  "KSV-0011": "limit-cpu",
  "KSV-0012": "no-root",
  "KSV-0013": "use-specific-tags",
  "KSV-0014": "use-readonly-filesystem",
  "KSV-0015": "no-unspecified-cpu-requests",
  "KSV-0016": "no-unspecified-memory-requests",
  "KSV-0017": "no-privileged-containers",
  "KSV-0018": "limit-memory",
  "KSV-0020": "use-high-uid",
  "KSV-0021": "use-high-gid",
  "KSV-0022": "no-non-default-capabilities",
  "KSV-0023": "no-mounted-hostpath",
  "KSV-0024": "no-host-port-access",
  "KSV-0025": "no-custom-selinux-options",
  "KSV-0026": "no-unsafe-sysctl",
  "KSV-0027": "no-custom-proc-mask",
  "KSV-0028": "no-non-ephemeral-volumes",
  "KSV-0030": "use-default-seccomp",
  "KSV-0032": "use-azure-image-prefix",
  "KSV-0033": "use-gcr-domain",
  "KSV-0034": "no-public-registries",
  "KSV-0035": "no-untrusted-ecr-domain",
  "KSV-0036": "no-auto-mount-service-token",
  "KSV-0037": "no-user-pods-in-system-namespace no-user-resources-in-system-namespace",
  "KSV-0038": "selector-usage-in-network-policies",
  "KSV-0039": "limit-range-usage",
  "KSV-0040": "resource-quota-usage",
  "KSV-0041": "no-manage-secrets",
  "KSV-0042": "no-delete-pod-logs",
  "KSV-0043": "no-impersonate-privileged-groups",
  "KSV-0044": "no-wildcard-verb-resource-role",
  "KSV-0045": "no-wildcard-verb-role",
  "KSV-0046": "no-wildcard-resource-clusterrole",
  "KSV-0047": "no-privilege-escalation-from-node-proxy",
  "KSV-0048": "deny-create-update-malicious-pod",
  "KSV-0049": "no-manage-configmaps",
  "KSV-0050": "no-manage-rbac-resources no-privilege-escalation-rbac",
  "KSV-0051": "do-not-allow-role-binding-associate-privileged-role",
  "KSV-0052": "allow-role-clusterrolebindings-associate-privileged-cluster-role",
  "KSV-0053": "no-getting-shell-pods",
  "KSV-0054": "no-attaching-shell-pods",
  "KSV-0055": "view-all-secrets",
  "KSV-0056": "no-manage-networking-resources",
  "KSV-0102": "no-tiller",
  "KSV-0103": "no-hostprocess-containers",
  "KSV-0104": "no-seccomp-unconfined",
  "KSV-0105": "containers-not-run-as-root",
  "KSV-0106": "drop-caps-add-bind-svc",
  "KSV-0107": "evaluate-k8s-deprecated-removed-apis",
  "KSV-0108": "no_svc_with_extip no-svc-with-extip",
  "KSV-0109": "configMap_with_secrets configMap-with-secrets",
  "KSV-0110": "default-namespace-should-not-be-used",
  "KSV-0111": "cluster-admin0-role-only-used-where-required",
  "KSV-0112": "no-wildcard-resource-role",
  "KSV-0113": "no-manage-ns-secrets",
  "KSV-0114": "no-manage-webhook",
  "KSV-0115": "eks-iam-configmap",
  "KSV-0116": "primary-supplementary-gid",
  "KSV-0117": "no-privilege-port-binding",
  "KSV-0118": "no-default-security-context",
  "KSV-0119": "no-net-raw",
  "KSV-0120": "no-sysmodule-capability",
  "KSV-0121": "no-k8s-with-disallowed-volumes",
  "KSV-0122": "no-anonymous-user-bind",
  "KSV-0123": "no-system-masters-group-bind",
  "KSV-0124": "repo-ambiguous-prefix",
  "KSV-0125": "use-trusted-registry",
  "KSV-01010": "configMap_with_sensitive configMap-with-sensitive",
  "KSV-01011": "no-system-authenticated-group-bind",
};

function slugsOf(alias: string): string[] {
  const id = alias.startsWith(TRIVY) ? alias.slice(TRIVY.length) : "";
  return Object.hasOwn(SLUGS, id) ? (SLUGS[id] as string).split(" ") : [];
}

/** A module holds only these names of an alias. assembly/findings/trivy-names.ts reduces the others to them. */
export function storedNamesOf(alias: string): string[] {
  return [alias, ...slugsOf(alias).map((slug) => TRIVY + slug)];
}

/** Gives every name that stands for an alias, itself first. Each has the tool's prefix. */
export function spellingsOf(alias: string): string[] {
  const slugs = slugsOf(alias);
  if (slugs.length === 0) return [alias];
  const id = alias.slice(TRIVY.length);
  const older = [`AVD-${id}`, id.replace("-", ""), id.replace(/-0(?=\d{3}$)/, "")];
  const names = new Set([id, ...older, ...slugs.flatMap((slug) => [slug, `kubernetes-${slug}`])]);
  return [...names].map((name) => TRIVY + name);
}
