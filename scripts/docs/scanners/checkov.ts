import * as notes from "../notes.ts";
import type { Peer } from "../peer.ts";

/** The key names checks by their numbers. */
function ids(...numbers: number[]): string {
  return numbers.map((number) => `CKV_K8S_${number}`).join(" ");
}

export const CHECKOV: Peer = {
  title: "Checkov",
  prefix: "checkov",
  basis:
    "From bridgecrewio/checkov at commit 03d5fdad8d. The comparison uses the expected results of its graph checks, and what `checkov` 3.4.5 " +
    "says of each object in its examples, apart from the control plane's. Custom checks, and the `BC_` ids and severities of Prisma Cloud, are not read.",
  leftOut: {
    [ids(1, 2, 3, 4, 5, 6, 7, 24, 32, 36)]: notes.POD_SECURITY_POLICY,
    [ids(29, 30)]: notes.ANY_SECURITY_CONTEXT,
    [ids(33)]: "Whether to run the dashboard is your choice. `image-not-allowed` can deny its image.",
    [ids(34, 44, 45)]: notes.TILLER,
    [ids(41)]: notes.DEFAULT_ACCOUNT,
  },
  beyondManifests: { "CKV_K8S_68…CKV_K8S_151": notes.CONTROL_PLANE },
  differences: {
    [ids(8)]: `${notes.LIVENESS} ${notes.OLD_WORKLOADS}`,
    [ids(9)]: `${notes.READINESS} ${notes.LIVENESS} ${notes.OLD_WORKLOADS}`,
    [ids(10, 12)]: `${notes.BOTH_REQUESTS} ${notes.LIMIT_AS_REQUEST}`,
    [ids(21)]: notes.UNSET_NAMESPACE,
    [ids(23)]: `${notes.RUN_AS_NON_ROOT} A pod with \`hostUsers: false\` passes.`,
    [ids(25)]: notes.USUAL_CAPABILITIES,
    [ids(31)]: notes.SECCOMP_ANNOTATIONS,
    [ids(37)]: notes.ALL_IN_CAPITALS,
    [ids(39)]: notes.ANY_CAPABILITY,
    [ids(40)]: "The rule asks for the group ID too.",
    [ids(49)]: `${notes.OWN_API_GROUP} A \`*\` in \`apiGroups\` alone passes.`,
    [ids(152, 154)]: "Any snippet is flagged, whatever it holds.",
    [ids(156)]: "The right to approve is flagged even without a right on signers.",
    [ids(159)]: "`GIT_SYNC_GIT` and `--git` are flagged too.",
    "CKV2_K8S_1 CKV2_K8S_2 CKV2_K8S_3 CKV2_K8S_4 CKV2_K8S_5": notes.ON_THE_ROLE,
    [`${ids(157, 158)} CKV2_K8S_1 CKV2_K8S_3`]:
      "One rule finds `bind`, `escalate`, `impersonate` and `nodes/proxy` alike.",
    [`${ids(157)} CKV2_K8S_1`]: "`bind` counts on roles, where the API server asks for it, and not on bindings.",
    CKV2_K8S_2: `\`get\` counts too. ${notes.CLUSTER_ROLES_ONLY}`,
    "CKV2_K8S_2 CKV2_K8S_4": "The role must name the resource's own API group.",
    CKV2_K8S_6: notes.EACH_DIRECTION,
    [ids(8, 9, 10, 11, 12, 13, 14, 15, 20, 22, 23, 28, 31, 37, 38, 40, 43)]:
      "A malformed object is left to the validity rules.",
  },
  measured: {
    verdicts: 4309,
    untested: "",
    disagreements: {
      CKV_K8S_8: [13, 0],
      CKV_K8S_9: [80, 0],
      CKV_K8S_10: [2, 0],
      CKV_K8S_11: [2, 0],
      CKV_K8S_12: [2, 0],
      CKV_K8S_13: [2, 0],
      CKV_K8S_14: [5, 0],
      CKV_K8S_15: [3, 0],
      CKV_K8S_20: [1, 0],
      CKV_K8S_21: [151, 0],
      CKV_K8S_22: [2, 0],
      CKV_K8S_23: [8, 26],
      CKV_K8S_25: [1, 0],
      CKV_K8S_28: [2, 0],
      CKV_K8S_31: [12, 4],
      CKV_K8S_37: [2, 2],
      CKV_K8S_38: [2, 0],
      CKV_K8S_39: [0, 4],
      CKV_K8S_40: [5, 5],
      CKV_K8S_43: [5, 0],
      CKV_K8S_49: [2, 0],
      CKV_K8S_152: [0, 2],
      CKV_K8S_154: [0, 2],
      CKV_K8S_157: [1, 5],
      CKV_K8S_158: [0, 4],
      CKV2_K8S_1: [2, 1],
      CKV2_K8S_2: [2, 1],
      CKV2_K8S_4: [2, 0],
    },
  },
};
