/** This file leads each built-in kind to the checks that the API server makes of its updates. */
import { isFragment } from "../../operators/pod-templates";
import { findKind } from "../../schema/table";
import { isOneOf, Report, Resource, Severity } from "../../sdk";
import { factOf, isAppliedByHelm } from "../validity/applying";
import { Change } from "./change";
import { checkDefinition } from "./definitions";
import { Difference, isSame } from "./difference";
import { checkJob } from "./jobs";
import { checkPod } from "./pods";
import { checkService } from "./services";
import { checkClaim, checkDriver, checkNodeDrivers, checkVolume } from "./storage";
import { Value } from "./value";
import { checkController, checkReplicationController, checkVolumeSources } from "./workloads";

/** Each line has kinds, and the fields of theirs that are simply immutable. */
// biome-ignore format: one kind a line
const IMMUTABLE: StaticArray<string> = [
  "RoleBinding ClusterRoleBinding", "roleRef",
  "Secret", "type",
  "StorageClass", "provisioner parameters reclaimPolicy volumeBindingMode",
  "VolumeAttributesClass", "driverName parameters",
  "CSIStorageCapacity", "nodeTopology storageClassName",
  "VolumeAttachment ResourceClaim ResourceClaimTemplate PodCertificateRequest", "spec",
  "ResourceSlice", "spec.driver spec.nodeName spec.pool.name",
  "PriorityClass", "value preemptionPolicy",
  "RuntimeClass", "handler",
  "IngressClass", "spec.controller",
  "EndpointSlice", "addressType",
  "IPAddress", "spec.parentRef",
  "ControllerRevision", "data",
  "LeaseCandidate", "spec.leaseName",
  "ClusterTrustBundle", "spec.signerName",
  "StorageVersionMigration", "spec.resource",
];

const CONTROLLERS = "Deployment ReplicaSet DaemonSet StatefulSet";
const OTHER_KINDS = `\
ReplicationController CronJob PodTemplate Job Pod Service ConfigMap PersistentVolumeClaim PersistentVolume CSIDriver \
CSINode CustomResourceDefinition ResourceQuota Node ServiceCIDR`;

function immutableFieldsOf(kind: string): string {
  for (let i = 0; i < IMMUTABLE.length; i += 2) {
    if (isOneOf(kind, IMMUTABLE[i])) return IMMUTABLE[i + 1];
  }
  return "";
}

export function checkBuiltInUpdate(resource: Resource, previous: Resource, report: Report): void {
  const kind = resource.kind;
  const fields = immutableFieldsOf(kind);
  if (fields == "" && !isOneOf(kind, CONTROLLERS) && !isOneOf(kind, OTHER_KINDS)) return;
  const known = findKind(resource.apiVersion, kind);
  // The versions of one kind may differ in their fields and defaults, and a patch is not the whole object.
  const oldVersion = previous.root.get("apiVersion").text;
  if (known === null || (oldVersion != "" && oldVersion != resource.apiVersion)) return;
  if (isFragment(resource) || isFragment(previous) || resource.isUnused()) return;

  const change = new Change(resource, previous, known.type, report);
  if (factOf(resource, "keepsLiveFields").isTrue()) change.ceiling = Severity.Warning;
  if (fields != "") change.mustKeep(fields);
  if (isOneOf(kind, CONTROLLERS)) checkController(change);
  if (kind == "Job") checkJob(change);
  else if (kind == "Pod") checkPod(change);
  else checkVolumeSources(change);
  if (kind == "ReplicationController") checkReplicationController(change);
  else if (kind == "Service") checkService(change);
  else if (kind == "PersistentVolumeClaim") checkClaim(change);
  else if (kind == "PersistentVolume") checkVolume(change);
  else if (kind == "CSIDriver") checkDriver(change);
  else if (kind == "CSINode") checkNodeDrivers(change);
  else if (kind == "CustomResourceDefinition") checkDefinition(change);
  else if (kind == "ResourceQuota") checkScopes(change, change.old.at("spec.scopes"), change.merged.at("spec.scopes"));
  else if (kind == "Node") checkNode(change);
  else if (kind == "ServiceCIDR") checkRanges(change);
  else if (kind == "StorageClass" && change.minor < 36) checkEmptyMap(change, "parameters");
  else if (kind == "ConfigMap" || kind == "Secret") checkData(change);
}

function checkData(change: Change): void {
  if (!change.old.child("immutable").isSet) return;
  change.help = "give it a new name, as Kustomize's generators do, and refer to that";
  // A chart keeps a random password by `lookup`, which finds nothing in a rendering.
  if (change.resource.kind == "Secret" && isAppliedByHelm(change.resource)) change.ceiling = Severity.Warning;
  change.mustKeep("immutable data binaryData", "it is marked as immutable");
  checkEmptyMap(change, "data");
  checkEmptyMap(change, "binaryData");
}

/** The server stores an empty map as none, and then tells the two apart. */
function checkEmptyMap(change: Change, key: string): void {
  const old = change.old.child(key);
  const map = change.merged.child(key);
  if (!map.node.isMap() || map.children.size > 0 || map.hasStray || old.isUnknown || old.children.size > 0) return;
  change
    .refuse(map.node, "sets", " to an empty map, which the server takes for a change of that immutable field")
    .help("leave the field out")
    // An old version that has it too shows that the deployer may pass over the object.
    .atMost(old.node.isMap() ? Severity.Warning : Severity.Error);
}

/** The order of scopes does not count. */
function checkScopes(change: Change, old: Value, scopes: Value): void {
  if (old.isUnknown || scopes.isUnknown) return;
  const added = firstNotIn(scopes.items, old.items);
  const why = "spec.scopes is immutable";
  if (added !== null) change.refuseChange(new Difference(old.child(""), added), why);
  else if (firstNotIn(old.items, scopes.items) !== null) change.refuseChange(new Difference(old, scopes), why);
}

function firstNotIn(items: Value[], others: Value[]): Value | null {
  for (let i = 0; i < items.length; i++) {
    let isFound = false;
    for (let j = 0; !isFound && j < others.length; j++) isFound = isSame(others[j], items[i]);
    if (!isFound) return items[i];
  }
  return null;
}

function checkNode(change: Change): void {
  const old = change.old.child("spec");
  const spec = change.merged.child("spec");
  const why = "it cannot change once it is set";
  change.mustKeep("spec.externalID");
  if (old.child("providerID").isSet) change.mustKeep("spec.providerID", why);
  // The server keeps `podCIDR` as the first of `podCIDRs`, so one outlasts the other.
  const range = firstRangeOf(old);
  if (!range.isSet || (firstRangeOf(spec).isSet && change.mustEqual(range, firstRangeOf(spec), why))) return;
  change.mustKeep("spec.podCIDRs.1", why);
}

function firstRangeOf(spec: Value): Value {
  return spec.child("podCIDR").isSet ? spec.child("podCIDR") : spec.at("podCIDRs.0");
}

/** Since 1.33, a single range may be joined by one of the other IP family. */
function checkRanges(change: Change): void {
  if (change.minor >= 33 && change.old.at("spec.cidrs").items.length == 1)
    change.merged.at("spec.cidrs").children.delete("1");
  change.mustKeep("spec.cidrs");
}
