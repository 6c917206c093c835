/**
 * Finds mounts that name no volume of their pod.
 *
 * The API server rejects such a pod. A claim template counts as a volume, and so do the volumes that
 * KubeRay adds. Where an operator may add others, the finding is a warning.
 *
 * @severity error
 * @kinds workloads
 * @scope unvalidated
 * @mend Add the volume to `volumes`, or correct the name in the mount.
 * @exempt When a later step, such as a patch or a mutating webhook, adds the volume.
 */
import { isDnsLabel } from "../../kubernetes/label-syntax";
import { couldBecomeOneOf, hasVariable } from "../../kubernetes/substitution";
import { isFragment } from "../../operators/pod-templates";
import { clusterSpec } from "../../operators/ray";
import { Fields } from "../../rule-helpers/validity/fields";
import { isOneOf, Node, Pod, Report, Resource, Severity } from "../../sdk";

/** These are the groups whose operators add no volume that we do not know of. */
const PREDICTABLE = "ray.io argoproj.io apps.openshift.io apps.kruise.io keda.sh serving.knative.dev";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const pods = resource.pods;
  if (isFragment(resource)) return;
  for (let i = 0; i < pods.length; i++) checkPod(pods[i], object);
}

function checkPod(pod: Pod, object: Fields): void {
  const resource = pod.resource;
  const known = new Set<string>();
  const template = pod.spec.parent;
  const owner = template !== null ? template.parent : null;
  if (!addNames(pod.spec.get("volumes"), known)) return;
  if (owner !== null && !addNames(owner.get("volumeClaimTemplates"), known)) return;
  if (resource.group == "ray.io") addRayVolumes(pod, known);

  const isCertain = resource.isBuiltIn() || isOneOf(resource.group, PREDICTABLE);
  const names = object.containersOf(pod).at("volumeMounts[]|volumeDevices[].name").nodes;
  for (let i = 0; i < names.length; i++) {
    const name = names[i].text;
    if (name == "" || known.has(name)) continue;
    const couldBeMended = hasVariable(name) && couldBecomeOneOf(name, known.values());
    // One volume mends every mount of it.
    known.add(name);
    object
      .fault(names[i], "is no volume of the pod", "add it to volumes, or correct the name", couldBeMended)
      .lacking(pod.spec, "volumes")
      .lacking(owner !== null ? owner : pod.spec, "volumeClaimTemplates")
      .atMost(isCertain ? Severity.Error : Severity.Warning);
  }
}

/** KubeRay adds most of its volumes only with the feature that uses them. */
function addRayVolumes(pod: Pod, known: Set<string>): void {
  known.add("shared-mem");
  const spec = clusterSpec(pod.resource);
  const hasAutoscaler = spec.get("enableInTreeAutoscaling").isTrue() && pod.spec.isWithin(spec.get("headGroupSpec"));
  if (hasAutoscaler || spec.has("historyServerOptions")) known.add("ray-logs");
  // A job on an existing cluster follows that cluster's options.
  if (spec.has("authOptions") || !spec.exists()) known.add("ray-token");
  if (spec.has("tlsOptions")) known.add("ray-tls");
  if (spec.has("gcsFaultToleranceOptions")) known.add("gcs-storage");
}

/** This gives false if a name is missing, invalid or repeated, which may be why a mount finds none. */
function addNames(list: Node, known: Set<string>): bool {
  const items = list.items();
  const own = new Set<string>();
  for (let i = 0; i < items.length; i++) {
    const name = items[i].get("name").or(items[i].get("metadata", "name")).text;
    if (!isDnsLabel(name) || own.has(name)) return false;
    own.add(name);
    known.add(name);
  }
  return list.isList() || !list.exists();
}
