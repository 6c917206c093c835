import { ANY_NAMESPACE, Finding, holdsVariable, isOneOf, Node, Quantity, quote, Resource, Severity } from "../../sdk";
import { Change } from "./change";
import { Difference, isSame } from "./difference";
import { Value } from "./value";

const CLASSES = "storage.k8s.io/StorageClass";
const CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class";
const SIZE = "spec.resources.requests.storage";
const ATTRIBUTES = "spec.volumeAttributesClassName";

/** Without a status to say otherwise, the claim is taken to be bound, to a volume of the size that it asked for. */
export function checkClaim(change: Change): void {
  const old = change.old.child("spec");
  const spec = change.merged.child("spec");
  const isBound = !change.isLive || change.status.get("phase").is("Bound");
  change.help = "make a claim with a new name, and copy the data to it";
  checkSize(change, isBound);
  if (!isBound) change.mustKeep(ATTRIBUTES, "the claim is not bound");
  else if (change.old.at(ATTRIBUTES).isSet && change.merged.at(ATTRIBUTES).isAbsent) {
    const isApplied = change.status.has("currentVolumeAttributesClassName");
    if (isApplied || !change.isLive)
      refuseLossOfAttributes(change).atMost(isApplied ? Severity.Error : Severity.Warning);
  }

  // A claim without a class may get one, and the class may move from the annotation to the field.
  const oldAnnotation = change.old.at("metadata.annotations").child(CLASS_ANNOTATION);
  const annotation = change.merged.at("metadata.annotations").child(CLASS_ANNOTATION);
  const className = spec.child("storageClassName");
  const getsClass = old.child("storageClassName").isAbsent && !className.isAbsent;
  if (!getsClass || !annotation.isAbsent) change.mustEqual(oldAnnotation, annotation);
  if (getsClass && (oldAnnotation.isAbsent || isSame(oldAnnotation, className))) spec.ignore("storageClassName");
  if (getsClass && oldAnnotation.isAbsent && !change.isLive) checkDefaultClass(change, old, className);
  if (old.child("volumeName").isAbsent) spec.ignore("volumeName");
  spec.at("resources.requests").ignore("storage");
  change.mustEqual(old, spec.ignore("volumeAttributesClassName"), "that part of a claim is immutable");
}

/** The claim has got the default class, unless that was another at the time. */
function checkDefaultClass(change: Change, old: Value, name: Value): void {
  if (!name.isSet || holdsVariable(name.text)) return;
  const defaults = change.report.others
    .all(CLASSES, ANY_NAMESPACE)
    .few()
    .filter((each) => isDefaultClass(each));
  if (defaults.length != 1 || defaults[0].name == name.text || holdsVariable(defaults[0].name)) return;
  change
    .refuseChange(
      new Difference(old.child("storageClassName"), name),
      `it has got the default class ${quote(defaults[0].name)}`,
    )
    .atMost(Severity.Warning)
    .fromOthers();
}

function isDefaultClass(storageClass: Resource): bool {
  return storageClass.annotations.get("storageclass.kubernetes.io/is-default-class").is("true");
}

function checkSize(change: Change, isBound: bool): void {
  const old = change.old.at(SIZE);
  const size = change.merged.at(SIZE);
  if (isSame(old, size) || !size.isSet) return;
  const difference = new Difference(old, size);
  const capacity = Quantity.of(change.status.get("capacity", "storage"));
  // Since 1.32, a request that could not be met may be taken back in part.
  const isRecovery = capacity !== null && size.amount > capacity.value && change.minor >= 32;
  if (!isBound) change.refuseChange(difference, "the claim is not bound").help("delete the claim first");
  else if (size.amount < old.amount && !isRecovery) change.refuseChange(difference, "a claim cannot shrink");
  else if (size.amount > old.amount) checkExpansion(change, difference);
}

function checkExpansion(change: Change, difference: Difference): void {
  const name = change.old.at("spec.storageClassName");
  if (!name.isSet || change.old.at("metadata.annotations").children.has(CLASS_ANNOTATION)) return;
  if (name.text == "") {
    change.refuseChange(difference, "a claim without a class cannot grow");
    return;
  }
  const classes = change.report.others.named(CLASSES, ANY_NAMESPACE, name.text).few();
  if (classes.length == 0 || !classes.every((each) => forbidsExpansion(each.root.get("allowVolumeExpansion")))) return;
  change
    .refuseChange(difference, `the StorageClass ${quote(name.text)} does not allow expansion`)
    .help("set allowVolumeExpansion in the class if its driver can, or else make a new claim")
    .fromOthers();
}

function forbidsExpansion(allowance: Node): bool {
  return !allowance.exists() || allowance.isFalse();
}

function refuseLossOfAttributes(change: Change): Finding {
  const difference = new Difference(change.old.at(ATTRIBUTES), change.merged.at(ATTRIBUTES));
  return change.refuseChange(difference, "a class that has been applied must stay").help("name another class");
}

export function checkVolume(change: Change): void {
  const old = change.old.child("spec");
  const spec = change.merged.child("spec");
  change.help = "make a volume and a claim with new names; the reclaim policy Retain keeps the data";
  if (change.old.at(ATTRIBUTES).isSet && change.merged.at(ATTRIBUTES).isAbsent) refuseLossOfAttributes(change);
  if (old.child("nodeAffinity").isAbsent) spec.ignore("nodeAffinity");
  else allowStableLabels(old.child("nodeAffinity"), spec.child("nodeAffinity"));
  if (old.at("csi.controllerExpandSecretRef").isAbsent) spec.child("csi").ignore("controllerExpandSecretRef");
  spec.ignore("capacity accessModes claimRef persistentVolumeReclaimPolicy storageClassName mountOptions");
  change.mustEqual(old, spec.ignore("volumeAttributesClassName"), "that part of a volume is immutable");
}

const RENAMED_LABELS = `\
failure-domain.beta.kubernetes.io/zone>topology.kubernetes.io/zone \
failure-domain.beta.kubernetes.io/region>topology.kubernetes.io/region beta.kubernetes.io/os>kubernetes.io/os \
beta.kubernetes.io/arch>kubernetes.io/arch beta.kubernetes.io/instance-type>node.kubernetes.io/instance-type`;

/** A requirement may move from a beta label to its stable successor. */
function allowStableLabels(old: Value, value: Value): void {
  if (isOneOf(`${old.child("key").text}>${value.child("key").text}`, RENAMED_LABELS)) value.ignore("key");
  const keys = value.children.keys();
  for (let i = 0; i < keys.length; i++) allowStableLabels(old.child(keys[i]), value.child(keys[i]));
}

export function checkDriver(change: Change): void {
  change.mustKeep("spec.attachRequired spec.volumeLifecycleModes");
  if (change.minor < 30) change.mustKeep("spec.fsGroupPolicy spec.podInfoOnMount");
}

/** Drivers may come and go, and one that stays may not change. */
export function checkNodeDrivers(change: Change): void {
  const olds = change.old.at("spec.drivers").items;
  const drivers = change.merged.at("spec.drivers").items;
  for (let i = 0; i < drivers.length; i++) {
    if (change.minor >= 35) drivers[i].ignore("allocatable");
    for (let j = 0; j < olds.length; j++) {
      if (olds[j].child("name").text == drivers[i].child("name").text) change.mustEqual(olds[j], drivers[i]);
    }
  }
}
