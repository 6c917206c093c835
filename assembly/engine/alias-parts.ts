/** Knows the other tools' checks that ask less than the rule of which they are an alias. */
import { lowerCase } from "../text/strings";

/** Each alias that stands for only a part of a rule, and the steps of a path of which that part has one. */
const PARTS = `
kube-linter:dangling-networkpolicy /spec/podSelector
kube-linter:dangling-networkpolicypeer-podselector /ingress/ /egress/
kube-linter:liveness-port /livenessProbe/
kube-linter:pdb-max-unavailable /maxUnavailable
kube-linter:pdb-min-available /minAvailable
kube-linter:readiness-port /readinessProbe/
kube-linter:startup-port /startupProbe/
kube-linter:unset-cpu-requirements /cpu
kube-score:container-cpu-requests-equal-limits /cpu
kube-score:container-ephemeral-storage-request-equals-limit /ephemeral-storage
kube-score:container-memory-requests-equal-limits /memory
kube-score:container-resource-requests-equal-limits /cpu /memory
kube-score:networkpolicy-targets-pod /spec/podSelector
polaris:cpuRequestsMissing /cpu
polaris:memoryRequestsMissing /memory
polaris:pdbMinAvailableGreaterThanHPAMinReplicas /minAvailable
`;

/** Where the alias stands in `PARTS`, or -1. It may lack its prefix, and be in any letter case. */
function placeOf(alias: string): i32 {
  const parts = lowerCase(PARTS);
  return parts.indexOf(`${alias.includes(":") ? "\n" : ":"}${lowerCase(alias)} `);
}

export function isPartial(alias: string): bool {
  return placeOf(alias) >= 0;
}

export function isInPart(alias: string, path: string): bool {
  const start = placeOf(alias);
  if (start < 0) return true;
  const steps = PARTS.substring(start, PARTS.indexOf("\n", start + 1)).split(" ");
  for (let i = 1; i < steps.length; i++) {
    if (path.includes(steps[i])) return true;
  }
  return false;
}
