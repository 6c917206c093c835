import type { Peer } from "../peer.ts";
import * as notes from "./notes.ts";

export const TRIVY: Peer = {
  title: "Trivy",
  prefix: "trivy",
  basis:
    "From trivy-checks at commit 80e53822. `KSV-0017` may also be written `AVD-KSV-0017`, `KSV017` or as Trivy's slug, " +
    "`no-privileged-containers`, in any letter case. The tests are its examples, and the unit tests that have one literal input. " +
    "Custom checks in Rego are not read.",
  leftOut: {
    "KSV-0038":
      "An empty selector is how a policy covers its whole namespace. `pod-not-isolated` finds pods that none covers.",
    "KSV-0039 KSV-0040":
      "It asks a LimitRange or a quota to set every field. `limit-range-missing` and `resource-quota-missing` find Namespaces without one.",
    "KSV-0042": "The API serves only `get` on `pods/log`, so `delete` there grants nothing.",
    "KSV-0055":
      "The API server lets nobody bind rights that they lack, unless they have `bind`, which `rbac-escalation` finds.",
    "KSV-0102": notes.TILLER,
    "KSV-0118": notes.ANY_SECURITY_CONTEXT,
    "KSV-0124": "It judges the parameters of a Gatekeeper constraint.",
    "KSV-01010": "User names and addresses are ordinary configuration. `secret-in-configmap` finds credentials.",
  },
  beyondManifests: { "KCV-0001…KCV-0092": "They judge the flags and files of the control plane and the kubelet." },
  differences: {
    "KCV-0093":
      "Flags the controller's image at any version, since it is retired. The annotations that exploit old versions pass.",
    "KSV-0003 KSV-0106": notes.ALL_IN_CAPITALS,
    "KSV-0004": "Dropping only some capabilities does not pass.",
    "KSV-0005 KSV-0119 KSV-0120": notes.ANY_CAPABILITY,
    "KSV-0015 KSV-0016": `The rule asks for both requests. ${notes.LIMIT_AS_REQUEST}`,
    "KSV-0020 KSV-0021": "The rule asks for both IDs, and passes 10000 itself.",
    "KSV-0022": notes.USUAL_CAPABILITIES,
    "KSV-0030 KSV-0104": `A pod's \`Unconfined\` is flagged even if its containers override it. ${notes.SECCOMP_ANNOTATIONS}`,
    "KSV-0032 KSV-0033 KSV-0034 KSV-0035 KSV-0125": notes.OWN_REGISTRIES,
    "KSV-0036": "Also a pod that says nothing of its token, since one is mounted by default.",
    "KSV-0037": "Only workloads, and not those with a system priority class.",
    "KSV-0041 KSV-0113": "Only `get`, `list` and `watch` count, and `resourceNames` passes.",
    "KSV-0043 KSV-0047 KSV-0114": notes.CLUSTER_ROLES_ONLY,
    "KSV-0044 KSV-0045 KSV-0046 KSV-0112":
      "The rule flags a `*` in verbs or in resources, but for an operator's own API group.",
    "KSV-0048": "Only `create` counts.",
    "KSV-0049": "`resourceNames` passes.",
    "KSV-0049 KSV-0050 KSV-0056 KSV-0114 KSV-0115": "`impersonate` passes, since it means nothing on these resources.",
    "KSV-0050": "A `*` on bindings is an `rbac-wildcard`.",
    "KSV-0051 KSV-0052": "`resourceNames` passes, even `*`, which is no wildcard there.",
    "KSV-0107": "By the [target version](validity.md).",
    "KSV-0109": "Goes by an entry's key. A `NAME=value` inside its text passes.",
    "KSV-0110": `Every kind. ${notes.UNSET_NAMESPACE}`,
    "KSV-0111":
      "Only the ClusterRole `cluster-admin`, or a role that grants everything. `admin`, or a Role of the same name, passes.",
    "KSV-0115": "Also `coredns`. Only `update`, `patch` and `delete` count, and a Role outside `kube-system` passes.",
    "KSV-0121": "Also `/run` and `/var/run`, and not `/var/lib/docker`.",
    "KSV-0122 KSV-0123": "A misspelt kind, as in one of its tests, is not judged as a binding.",
    "KSV-01011": "Kubernetes' own public roles pass.",
  },
  measured: {
    verdicts: 376,
    untested: "KSV-0004 KSV-0007 KSV-0032 KSV-0033 KSV-0034 KSV-0035 KSV-0107 KSV-0125 KSV-01011",
    disagreements: {
      "KCV-0093": [16, 0],
      "KSV-0003": [0, 1],
      "KSV-0015": [0, 2],
      "KSV-0016": [0, 2],
      "KSV-0020": [0, 2],
      "KSV-0021": [0, 2],
      "KSV-0022": [2, 0],
      "KSV-0030": [0, 2],
      "KSV-0036": [0, 2],
      "KSV-0041": [5, 0],
      "KSV-0043": [1, 0],
      "KSV-0044": [0, 3],
      "KSV-0045": [0, 2],
      "KSV-0047": [2, 0],
      "KSV-0048": [7, 0],
      "KSV-0049": [1, 0],
      "KSV-0050": [2, 0],
      "KSV-0051": [2, 0],
      "KSV-0052": [1, 0],
      "KSV-0056": [1, 0],
      "KSV-0104": [0, 2],
      "KSV-0106": [0, 1],
      "KSV-0109": [1, 0],
      "KSV-0110": [1, 0],
      "KSV-0111": [3, 0],
      "KSV-0113": [5, 0],
      "KSV-0114": [6, 0],
      "KSV-0115": [7, 0],
      "KSV-0119": [0, 1],
      "KSV-0122": [1, 0],
      "KSV-0123": [1, 0],
    },
  },
};
