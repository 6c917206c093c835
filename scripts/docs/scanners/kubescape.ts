import type { Peer } from "../peer.ts";
import * as notes from "./notes.ts";

const ENFORCES_BASELINE = "C-0193 C-0194 C-0195 C-0196 C-0199 C-0202 C-0203 C-0204";
const ENFORCES_RESTRICTED = "C-0197 C-0198 C-0200 C-0201";

export const KUBESCAPE: Peer = {
  title: "Kubescape",
  prefix: "kubescape",
  basis:
    "From kubescape/regolibrary at commit ce7ef32a. The tests are those of each control's rules, but for those with settings of their own. " +
    "An exceptions file is not read: write [exemptions](settings.md#exemptions) for it.",
  leftOut: {
    "C-0014": "It concerns only the Kubernetes dashboard. The `rbac` rules judge any account's rights.",
    "C-0020": "`host-path-volume` finds every path of the node, a cloud's credentials included.",
    "C-0021 C-0026 C-0036 C-0039 C-0053 C-0209 C-0255 C-0256 C-0257 C-0258 C-0266":
      "It lists ordinary objects for review, and names no fault.",
    "C-0042": "It goes by a Service's port. `ssh-port` finds a container that declares the port.",
    "C-0068 C-0213 C-0214 C-0215 C-0216 C-0217 C-0218 C-0219 C-0220": notes.POD_SECURITY_POLICY,
    "C-0077": "It takes any one label of a list. `label-missing` asks for those that you name.",
    "C-0189": notes.DEFAULT_ACCOUNT,
    "C-0208 C-0234": "Where Secrets are kept is a choice of design.",
    "C-0211":
      "It sums up other controls, and asks for fields such as `fsGroupChangePolicy`. `--select pod-security` comes nearest.",
    "C-0297 C-0301 C-0303 C-0304": "It concerns the kinds of Agent Sandbox, for which there are no rules.",
  },
  beyondManifests: {
    "C-0081 C-0083…C-0085 C-0090 C-0091 C-0236 C-0237": "They judge the vulnerabilities and signatures of images.",
    "C-0005 C-0066 C-0067 C-0069 C-0070 C-0088 C-0092…C-0184 C-0205 C-0235 C-0238 C-0277 C-0283 C-0284 C-0286…C-0291":
      "They judge the flags and files of the control plane and the nodes.",
    "C-0052 C-0058 C-0079 C-0087 C-0089 C-0264 C-0273 C-0274":
      "They need a running cluster, as for its version or its storage.",
    "C-0221…C-0233 C-0239…C-0245 C-0247…C-0252 C-0254 C-0285 C-0308": "They concern the set-up of EKS, AKS or GKE.",
  },
  differences: {
    "C-0001 C-0078": notes.OWN_REGISTRIES,
    "C-0002 C-0007 C-0015 C-0031 C-0037 C-0063 C-0065 C-0186 C-0187 C-0188 C-0191 C-0278 C-0279 C-0280 C-0281 C-0282":
      notes.ON_THE_ROLE,
    "C-0002 C-0063": "`pods/*` passes, since it matches nothing in the API server.",
    "C-0004 C-0050 C-0268 C-0269": `The rule asks for both requests. ${notes.LIMIT_AS_REQUEST}`,
    "C-0012 C-0259":
      "The name must end in a word such as `PASSWORD`, or a variable must hold a key of a well-known form. `envFrom` with a Secret is a `secret-read-as-env`.",
    "C-0013": `${notes.RUN_AS_NON_ROOT} An unset group passes, and group 0 is a \`root-group\`.`,
    "C-0018": notes.READINESS,
    "C-0030 C-0260": "Each direction needs a policy. A pod on the host's network passes.",
    "C-0030 C-0049 C-0054 C-0206 C-0260": "A policy of Cilium or Calico counts, whatever it selects.",
    "C-0035": "A `*` on only one API group is an `rbac-wildcard`.",
    "C-0046": notes.ANY_CAPABILITY,
    "C-0055": "Wants a seccomp profile; AppArmor, SELinux or dropped capabilities do not replace it.",
    "C-0056": notes.LIVENESS,
    "C-0057": "`SYS_ADMIN` is a `capability-added`.",
    "C-0059":
      "Flags the project's own image at any version, and no other name. `ingress-snippet` finds the annotations.",
    "C-0061 C-0212": `Every kind. ${notes.UNSET_NAMESPACE}`,
    "C-0074": "Only the socket itself. The directory `/var/run/docker` is a `host-path-volume`.",
    "C-0075": "Whatever the tag.",
    "C-0076": "Any label passes.",
    "C-0185": "Also RoleBindings.",
    [`C-0192 ${ENFORCES_BASELINE} ${ENFORCES_RESTRICTED}`]: "Only the Namespace's label counts, and no webhook.",
    "C-0210": "A `Localhost` profile passes, as in Pod Security.",
    "C-0261": "Also where the account has no binding.",
    "C-0262": "Kubernetes' own public roles pass.",
    "C-0265": "Any role but Kubernetes' own public ones.",
    "C-0267 C-0272": "Reading every Secret counts too. Of RoleBindings, only those in `kube-system` do.",
    "C-0278 C-0279 C-0280 C-0281": notes.CLUSTER_ROLES_ONLY,
    "C-0296": "A Job's selector is a `job-invalid`.",
    "C-0300": "Also a target of a custom kind.",
    "C-0305": "Only `Recreate` behind a Service, and not with a PersistentVolumeClaim.",
    "C-0306": "A malformed digest is an `image-invalid`.",
  },
  settings: {
    "C-0192": { "psa-label-missing": { level: "privileged" } },
    [ENFORCES_BASELINE]: { "psa-label-missing": { level: "baseline" } },
    [ENFORCES_RESTRICTED]: { "psa-label-missing": { level: "restricted" } },
  },
  measured: {
    verdicts: 500,
    untested: "C-0001 C-0078 C-0246",
    disagreements: {
      "C-0002": [1, 0],
      "C-0004": [1, 0],
      "C-0012": [13, 0],
      "C-0030": [3, 1],
      "C-0035": [1, 0],
      "C-0049": [1, 0],
      "C-0050": [1, 0],
      "C-0054": [1, 0],
      "C-0057": [4, 0],
      "C-0059": [2, 0],
      "C-0061": [1, 0],
      "C-0063": [1, 0],
      "C-0074": [2, 0],
      "C-0185": [0, 1],
      "C-0192": [0, 1],
      "C-0206": [1, 0],
      "C-0210": [2, 0],
      "C-0212": [2, 0],
      "C-0259": [10, 0],
      "C-0260": [2, 5],
      "C-0261": [0, 3],
      "C-0262": [1, 0],
      "C-0265": [0, 1],
      "C-0268": [1, 0],
      "C-0269": [1, 0],
      "C-0272": [0, 1],
      "C-0278": [1, 0],
      "C-0279": [1, 0],
      "C-0280": [1, 0],
      "C-0281": [1, 0],
      "C-0296": [1, 0],
      "C-0300": [0, 1],
      "C-0305": [1, 0],
      "C-0306": [5, 0],
    },
  },
};
