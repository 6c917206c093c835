/** This file knows the objects that govern a whole namespace. */
import { isOneOf, Others, Report, Resource } from "../sdk";
import { isLiteral } from "./references";

/** This reports a Namespace that certainly holds no object of `kind`. Two of Kubernetes' own are not for pods, and need none. */
export function requireInNamespace(namespace: Resource, kind: string, help: string, report: Report): void {
  const name = namespace.metadata.get("name");
  if (!isLiteral(name.text) || isOneOf(name.text, "kube-public kube-node-lease")) return;
  if (!report.others.all(kind, name.text).isAbsent()) return;
  report
    .add(name, `the Namespace has no ${kind.substring(kind.indexOf("/") + 1)}`)
    .help(help)
    .identifiedBy();
}

/** This says whether the input has a policy of Cilium or Calico that may hold for the namespace. It needs `@reads any`. */
export function hasForeignNetworkPolicy(namespace: string, others: Others): bool {
  return others.withKey("any", namespace, foreignPolicyKeys, "").isFoundInAnySet();
}

function foreignPolicyKeys(resource: Resource): string[] {
  const isPolicy = resource.kind.endsWith("NetworkPolicy");
  return isPolicy && isOneOf(resource.group, "cilium.io projectcalico.org crd.projectcalico.org") ? [""] : [];
}
