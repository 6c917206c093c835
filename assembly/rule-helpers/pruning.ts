/** This file knows when Flux, Argo CD and Helm delete an object that is no longer theirs to deploy. */
import { Delivery } from "../kubernetes/delivery";
import { Node, quote, Resource } from "../sdk";
import { lowerCase } from "../text/strings";
import { hasFluxMark } from "./validity/applying";
import { SYNC_OPTIONS, syncOptionValue } from "./validity/argo-options";

const FLUX = "kustomize.toolkit.fluxcd.io/";
const RESOURCE_POLICY = "helm.sh/resource-policy";
const ARGO_FINALIZER = "resources-finalizer.argocd.argoproj.io";

export class Deletion {
  constructor(
    readonly tool: string,
    /** This says what the change does. */
    readonly cause: string,
    /** This annotation would keep the object. */
    readonly remedy: string,
  ) {}
}

function annotationOf(object: Node, name: string): string {
  return object.get("metadata", "annotations", name).text.replaceAll(" ", "");
}

function isRefusedByOption(object: Node, application: Node, name: string): bool {
  const value = syncOptionValue(object, application, name);
  return value == "false" || value == "confirm";
}

function isKeptByHelm(object: Node): bool {
  return lowerCase(annotationOf(object, RESOURCE_POLICY)) == "keep";
}

/** A hook is no part of a release, and has a policy of its own. */
function isHook(object: Node): bool {
  return annotationOf(object, "helm.sh/hook") != "" || annotationOf(object, "argocd.argoproj.io/hook") != "";
}

function fluxDeletes(object: Node, kustomization: Node, isGone: bool): bool {
  if (hasFluxMark(object, "prune", "disabled") || hasFluxMark(object, "reconcile", "disabled")) return false;
  if (hasFluxMark(object, "ssa", "ignore")) return false;
  const spec = kustomization.get("spec");
  if (!isGone) return spec.get("prune").isTrue();
  const policy = spec.get("deletionPolicy").text;
  if (spec.get("suspend").isTrue()) return false;
  return policy == "" || policy == "MirrorPrune" ? spec.get("prune").isTrue() : policy != "Orphan";
}

function argoDeletes(object: Node, application: Node, isGone: bool): bool {
  if (isHook(object)) return false;
  if (!isGone) {
    const automated = application.get("spec", "syncPolicy", "automated");
    const prunes = automated.get("prune").isTrue() && !automated.get("enabled").isFalse();
    return prunes && !isRefusedByOption(object, application, "Prune");
  }
  if (object.get("kind").is("CustomResourceDefinition") || isKeptByHelm(object)) return false;
  const finalizers = application.get("metadata", "finalizers").strings();
  const cascades = finalizers.some((finalizer) => finalizer.startsWith(ARGO_FINALIZER));
  return cascades && !isRefusedByOption(object, application, "Delete");
}

/** This says whether `object` is deleted, which the deployer at `index` has deployed so far. */
function isDeleted(object: Node, deployers: Node, index: i32): bool {
  const link = deployers.at(index);
  // Whoever applied the outermost deployer is taken to delete it too.
  if (!link.exists()) return true;
  const isGone = !link.has("new");
  const deployer = link.get(isGone ? "old" : "new");
  if (isGone && !isDeleted(deployer, deployers, index + 1)) return false;
  const kind = deployer.get("kind").text;
  if (kind == "Kustomization") return fluxDeletes(object, deployer, isGone);
  if (kind == "Application") return argoDeletes(object, deployer, isGone);
  if (kind == "ApplicationSet") {
    const allowed = deployer.get("spec", "syncPolicy", "applicationsSync");
    return isGone || !(allowed.is("create-only") || allowed.is("create-update"));
  }
  if (kind == "HelmRelease") return helmDeletes(object) && !(isGone && deployer.get("spec", "suspend").isTrue());
  return true;
}

function helmDeletes(object: Node): bool {
  return !isKeptByHelm(object) && annotationOf(object, "helm.sh/hook") == "";
}

/** This gives null if the object that a change takes away stays in the cluster. */
export function deletionOf(resource: Resource, delivery: Delivery): Deletion | null {
  const deployers = delivery.facts.get("removal", "deployers");
  const kind = deployers.at(0).get("old", "kind").text;
  const isHelms = kind == "" || kind == "HelmRelease";
  if (isHelms && (delivery.facts.get("isChartCrd").isTrue() || !helmDeletes(resource.root))) return null;
  if (!isDeleted(resource.root, deployers, 0)) return null;

  let gone = -1;
  while (deployers.at(gone + 1).exists() && !deployers.at(gone + 1).has("new")) gone++;
  const removed = gone >= 0 ? deployers.at(gone).get("old") : resource.root;
  const what = gone >= 0 ? `the ${removed.get("kind").text} ` : "";
  const cause = `the change removes ${what}${quote(removed.get("metadata", "name").text)}`;
  if (isHelms) return new Deletion("Helm", cause, `${RESOURCE_POLICY}: keep`);
  if (kind == "Kustomization") return new Deletion("Flux", cause, `${FLUX}prune: disabled`);
  return new Deletion("Argo CD", cause, `${SYNC_OPTIONS}: Prune=false,Delete=false`);
}
