/**
 * Finds cluster roles that can create PersistentVolumes.
 *
 * A PersistentVolume can be any folder of a node. Pod Security sees only the pod's claim, so it does not stop the
 * mount.
 *
 * @severity off
 * @kinds rbac.authorization.k8s.io/ClusterRole
 * @alias kubescape:C-0278
 * @yields-to rbac-wildcard
 * @mend Grant `persistentvolumeclaims` instead, and let a StorageClass make the volumes.
 * @exempt For storage provisioners, and for tools that restore backups.
 */
import { reportEntries, resourcesCovered } from "../../rule-helpers/rbac-roles";
import { Node, Report, Resource } from "../../sdk";

export function check(role: Resource, report: Report): void {
  reportEntries(role, report, "create", resourcesOf, "grant persistentvolumeclaims instead");
}

function resourcesOf(entry: Node): string[] {
  return resourcesCovered(entry, "", "persistentvolumes");
}
