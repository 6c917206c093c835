/** This file allows for what the server's own admission plugins add to a pod, where that depends on other objects. */
import { ANY_NAMESPACE, Resource } from "../../sdk";
import { containersOf } from "../immutable/value";
import { soleVariant } from "./lookup";
import { Request } from "./request";
import { mayHave } from "./unknowns";

/** `expressions` is the text of the policies. Only what they name is looked up, since each kind costs a permission. */
export function allowForPlugins(request: Request, expressions: string): void {
  const others = request.report.others;
  const spec = request.object.value.child("spec");
  if (expressions.includes(".resources") || expressions.includes("?resources")) {
    const hasRange = others.all("LimitRange", request.namespace).isFoundInAnySet();
    const containers = containersOf(spec);
    for (let i = 0; hasRange && i < containers.length; i++) {
      const resources = containers[i].child("resources");
      const reason = "an amount that a LimitRange may set";
      mayHave(resources.child("limits"), "cpu memory ephemeral-storage", reason);
      mayHave(resources.child("requests"), "cpu memory ephemeral-storage", reason);
      mayHave(resources, "limits requests", reason);
    }
  }
  if (expressions.includes("priorityClassName")) {
    const defaults = others.withKey("scheduling.k8s.io/PriorityClass", ANY_NAMESPACE, keysIfDefault, "default");
    if (defaults.isFoundInAnySet()) mayHave(spec, "priorityClassName", "the cluster's default class");
  }
  if (expressions.includes("imagePullSecrets")) {
    const account = soleVariant(
      others.named("ServiceAccount", request.namespace, spec.child("serviceAccountName").text),
    );
    if (account === null || account.root.get("imagePullSecrets").size > 0)
      mayHave(spec, "imagePullSecrets", "the pull secrets of the service account");
  }
}

function keysIfDefault(priorityClass: Resource): string[] {
  return priorityClass.root.get("globalDefault").isTrue() ? ["default"] : [];
}

/** The service account and the cluster both have a say in whether the token is mounted. */
export function mayGetToken(request: Request, expressions: string): bool {
  return expressions.includes("volume") && !request.object.value.at("spec.automountServiceAccountToken").is("false");
}
