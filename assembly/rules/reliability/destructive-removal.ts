/**
 * Finds changes that make Flux, Argo CD or Helm delete an object that holds data or other objects.
 *
 * A deployer that prunes deletes what the repository no longer has, and a rename is a removal too. That loses the
 * data of a claim or a volume, all that is in a Namespace, and every object of a CRD's kind. It runs with
 * [`check --base`](../guides/pull-requests.md#removals).
 *
 * @severity warning
 * @kinds PersistentVolumeClaim PersistentVolume Namespace apiextensions.k8s.io/v1/CustomResourceDefinition apps/StatefulSet
 * @scope files
 * @mend Mark the object to be kept in a change of its own, and remove it once that is deployed.
 * @exempt When the data is meant to go.
 */
import { deletionOf } from "../../rule-helpers/pruning";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const delivery = resource.delivery;
  if (delivery === null || !delivery.facts.has("removal")) return;
  const loss = lossOf(resource);
  const deletion = loss != "" ? deletionOf(resource, delivery) : null;
  if (deletion === null) return;
  report
    .add(resource.metadata.get("name"), `${deletion.cause}, so ${deletion.tool} deletes the ${resource.kind} ${loss}`)
    .help(`to keep it, first deploy it with the annotation ${deletion.remedy}`);
}

/** This says what goes with the object, or gives "" if nothing does. */
function lossOf(resource: Resource): string {
  const kind = resource.kind;
  if (kind == "Namespace") return "and all that is in it";
  if (kind == "CustomResourceDefinition") return "and every object of its kind";
  if (kind == "PersistentVolumeClaim") return "and, unless its volume is retained, its data";
  if (kind == "PersistentVolume")
    return resource.spec.get("persistentVolumeReclaimPolicy").is("Delete") ? "and its data" : "that leads to its data";
  const deletesClaims = resource.spec.get("persistentVolumeClaimRetentionPolicy", "whenDeleted").is("Delete");
  return deletesClaims && resource.spec.get("volumeClaimTemplates").size > 0 ? "and its claims" : "";
}
