/**
 * Finds classes, and the objects of storage drivers, that the API server rejects.
 *
 * A PriorityClass of your own has a value of at most a billion, and no name that starts with `system-`.
 * An IngressClass names its controller by a domain and a path, and a RuntimeClass its handler by a DNS
 * label. A StorageClass lists each topology once.
 *
 * @severity error
 * @kinds scheduling.k8s.io/v1/PriorityClass node.k8s.io/v1/RuntimeClass
 * networking.k8s.io/v1/IngressClass storage.k8s.io/v1/StorageClass
 * storage.k8s.io/v1/VolumeAttributesClass storage.k8s.io/v1/CSIDriver
 * storage.k8s.io/v1/CSINode storage.k8s.io/v1/CSIStorageCapacity
 * storage.k8s.io/v1/VolumeAttachment
 * @scope files
 * @scope unvalidated
 * @mend Change the field as the finding says.
 * @exempt When a patch completes the object later.
 */
import { canonical } from "../../findings/grant";
import { checkOverhead, signOf } from "../../rule-helpers/validity/amounts";
import { Fields } from "../../rule-helpers/validity/fields";
import { checkObjectReferences } from "../../rule-helpers/validity/references";
import { checkLabelSelectors, checkLabels, checkTolerations } from "../../rule-helpers/validity/selectors";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { Node, Report, Resource } from "../../sdk";

const HIGHEST_OWN_PRIORITY = 1_000_000_000;
const MOST_PARAMETER_BYTES = 262144;

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  if (resource.kind == "PriorityClass") checkPriority(resource, object);
  else if (resource.kind == "RuntimeClass") checkRuntime(object);
  else if (resource.kind == "IngressClass") checkIngress(object);
  else if (resource.kind.endsWith("Class")) checkStorage(object);
  else checkDriverObjects(object);
}

function checkPriority(resource: Resource, object: Fields): void {
  const name = resource.name;
  const fixed = name == "system-node-critical" ? 2_000_001_000 : name == "system-cluster-critical" ? 2_000_000_000 : 0;
  if (!name.startsWith("system-")) object.at("value").mustBeWithin(i32.MIN_VALUE, HIGHEST_OWN_PRIORITY);
  else if (fixed == 0 || resource.root.get("value").number != fixed || resource.root.get("globalDefault").isTrue())
    object.at("metadata.name").reject("is reserved for Kubernetes", 'use a name that does not start with "system-"');
}

function checkRuntime(object: Fields): void {
  object.at("handler").mustBe(Syntax.DnsLabel);
  checkOverhead(object.at("overhead.podFixed"));
  checkLabels(object.at("scheduling.nodeSelector"));
  checkTolerations(object.at("scheduling.tolerations[]"));
  object.at("scheduling.tolerations").repeatsBy(tolerated).reject("is listed already", "remove it");
}

function tolerated(item: Node): string {
  return `${item.get("key").text} ${item.get("operator").text} ${item.get("value").text} ${item.get("effect").text}`;
}

function checkIngress(object: Fields): void {
  object.mustHave("spec");
  object.at("spec.controller").mustBe(Syntax.DomainPath);
  object.at("spec.controller").mustHoldAtMost(250);
  const parameters = object.at("spec.parameters");
  checkObjectReferences(parameters);
  parameters.where("scope", "Namespace").mustHave("namespace");
  parameters.where("scope", "Namespace").at("namespace").mustBe(Syntax.DnsLabel);
  parameters.where("scope", "unset Cluster").at("namespace").needs("the scope Namespace");
}

function checkStorage(object: Fields): void {
  const parameters = object.at("parameters");
  parameters.mustHoldAtMost(512);
  parameters.keys.mustNotBeEmpty();
  parameters
    .filter(
      (map) => map.entries().reduce((bytes, entry) => bytes + entry.keySize + entry.dataSize, 0) > MOST_PARAMETER_BYTES,
    )
    .reject("take more than 256 KiB", "shorten them");
  object.inKind("VolumeAttributesClass").mustHave("parameters");
  parameters.inKind("VolumeAttributesClass").mustNotBeEmpty();
  object.at("driverName").mustBe(Syntax.AnyCaseKey);

  object.where("reclaimPolicy", "Recycle").at("reclaimPolicy").mustBeOneOf("Delete Retain");
  const terms = object.at("allowedTopologies[]");
  object.at("allowedTopologies").repeatsBy(canonical).reject("is listed already", "remove it");
  terms.mustNotRepeat("matchLabelExpressions[].key");
  terms.at("matchLabelExpressions[].key").mustBe(Syntax.LabelKey);
  terms.at("matchLabelExpressions[]").mustNotRepeat("values[]");
}

function checkDriverObjects(object: Fields): void {
  const spec = object.at("spec");
  spec
    .at("tokenRequests")
    .repeatsBy((token) => token.get("audience").text)
    .reject("repeats an audience", "remove it");
  const seconds = spec.at("tokenRequests[].expirationSeconds");
  seconds.mustBeAtLeast(600);
  seconds.filter((life) => life.number > 4294967296).reject("is above 2^32", "lower it");

  const drivers = spec.at("drivers[]");
  spec.mustNotRepeat("drivers[].name");
  drivers.at("name").and(spec.at("attacher")).mustBe(Syntax.DriverName);
  drivers.at("nodeID").mustHoldAtMost(256);
  drivers.at("allocatable.count").mustBeWithin(0);
  drivers.at("topologyKeys[]").mustBe(Syntax.LabelKey);
  drivers.mustNotRepeat("topologyKeys[]");

  spec.inKind("VolumeAttachment").mustHave("source");
  spec.at("source").mustHaveExactlyOne("persistentVolumeName|inlineVolumeSpec");
  spec
    .at("nodeName")
    .and(spec.at("source.persistentVolumeName"))
    .and(object.at("storageClassName"))
    .mustBe(Syntax.DnsSubdomain);
  checkLabelSelectors(object.at("nodeTopology"));
  object
    .at("capacity")
    .filter((amount) => signOf(amount) < 0)
    .reject("is negative", "remove the minus sign");
}
