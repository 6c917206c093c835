import { APPARMOR } from "../validity/pods/annotations";
import { Change } from "./change";
import { Difference, isSame } from "./difference";
import { ignoreGated } from "./gates";
import { containersOf, Shape, Value } from "./value";

const WHY = "that part of a pod is immutable";
const REQUIRED_TERMS = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

/** An `affinity` that holds nothing else may come or go with it. */
export function ignoreNodeAffinity(old: Value, spec: Value): void {
  const hasOnlyThat = lacksPodAffinity(old) && lacksPodAffinity(spec);
  if (hasOnlyThat) spec.ignore("affinity");
  else spec.child("affinity").ignore("nodeAffinity");
}

function lacksPodAffinity(spec: Value): bool {
  return !spec.at("affinity.podAffinity").isSet && !spec.at("affinity.podAntiAffinity").isSet;
}

export function checkPod(change: Change): void {
  const old = change.old.child("spec");
  const spec = change.merged.child("spec");
  change.help = "delete the pod before the deployment, or let a Deployment or a Job make it";
  checkAnnotations(change);
  checkDeadline(change, old.child("activeDeadlineSeconds"), spec.child("activeDeadlineSeconds"));
  checkTolerations(change, old, spec.child("tolerations"));
  checkGates(change, old, spec);
  const containers = containersOf(spec);
  for (let i = 0; i < containers.length; i++) {
    containers[i].ignore("image");
    // The server copies the annotation into the container's security context.
    const annotation = change.old.at("metadata.annotations").child(APPARMOR + containers[i].child("name").text);
    if (annotation.isSet) containers[i].ignore("securityContext");
  }
  ignoreGated(old, change.minor);
  ignoreGated(spec, change.minor);
  // Admission takes these from the PriorityClass, and puts them back where an update drops them.
  for (let i = 0; i < 2; i++) {
    const key = i == 0 ? "priority" : "preemptionPolicy";
    if (old.child(key).isAbsent || spec.child(key).isAbsent) spec.ignore(key);
  }
  // The requests of a whole pod default to a sum over its containers.
  spec.child("resources").ignore("requests");
  change.mustEqual(old, spec.ignore("activeDeadlineSeconds tolerations schedulingGates serviceAccount"), WHY);
}

function checkAnnotations(change: Change): void {
  const old = change.old.at("metadata.annotations");
  const annotations = change.merged.at("metadata.annotations");
  const keys = annotations.children.keys().concat(old.children.keys());
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const isFixed = key.startsWith(APPARMOR) || key == "kubernetes.io/config.mirror";
    if (isFixed && change.mustEqual(old.child(key), annotations.child(key), WHY)) return;
  }
}

function checkDeadline(change: Change, old: Value, deadline: Value): void {
  if (old.isSet && (deadline.isAbsent || deadline.amount > old.amount))
    change.refuseChange(new Difference(old, deadline), "a pod's deadline may only be lowered");
}

function checkTolerations(change: Change, oldSpec: Value, tolerations: Value): void {
  const olds = oldSpec.child("tolerations").items;
  const items = tolerations.items;
  for (let i = 0; i < olds.length && !tolerations.isUnknown; i++) {
    const old = olds[i].ignore("tolerationSeconds");
    let isKept = isPutBack(old, oldSpec, change.isLive);
    for (let j = 0; !isKept && j < items.length; j++) isKept = isSame(old, items[j]);
    if (isKept) continue;
    const why = "a pod's tolerations may only be added to";
    if (items.length < olds.length) change.refuseChange(new Difference(oldSpec.child("tolerations"), tolerations), why);
    else change.mustEqual(old, items[i], why);
    return;
  }
}

/** Admission adds tolerations for a node's conditions and for extended resources, in an update too. */
function isPutBack(toleration: Value, spec: Value, isLive: bool): bool {
  const key = toleration.child("key").text;
  const containers = containersOf(spec);
  for (let i = 0; isLive && i < containers.length; i++) {
    if (containers[i].at("resources.limits").children.has(key)) return true;
  }
  const isForCondition = key == "node.kubernetes.io/not-ready" || key == "node.kubernetes.io/unreachable";
  return isForCondition && toleration.child("operator").is("Exists") && toleration.child("effect").is("NoExecute");
}

/** A gate may only be lifted. While there is one, the choice of nodes may be narrowed. */
function checkGates(change: Change, old: Value, spec: Value): void {
  const olds = old.child("schedulingGates");
  const gates = spec.child("schedulingGates");
  const keys = gates.children.keys();
  for (let i = 0; !gates.hasStray && i < keys.length; i++) {
    if (change.mustEqual(olds.child(keys[i]), gates.child(keys[i]), "a pod's gates may only be removed")) break;
  }
  if (olds.items.length == 0 && !olds.isUnknown) return;
  const why = "a gated pod's choice of nodes may only be narrowed";
  const labels = old.child("nodeSelector").items;
  for (let i = 0; i < labels.length; i++) {
    if (change.mustEqual(labels[i], spec.child("nodeSelector").child(labels[i].name), why)) break;
  }
  const oldTerms = old.at(REQUIRED_TERMS);
  const terms = spec.at(REQUIRED_TERMS).items;
  for (let i = 0; i < terms.length; i++) {
    dropAdded(oldTerms.child(i.toString()).child("matchExpressions"), terms[i].child("matchExpressions"));
    dropAdded(oldTerms.child(i.toString()).child("matchFields"), terms[i].child("matchFields"));
  }
  if (oldTerms.items.length > 0) change.mustEqual(oldTerms, spec.at(REQUIRED_TERMS), why);
  ignoreNodeAffinity(old, spec.ignore("nodeSelector"));
}

function dropAdded(old: Value, list: Value): void {
  for (let i = list.children.size - 1; list.shape == Shape.List && i >= old.children.size; i--)
    list.children.delete(i.toString());
}
