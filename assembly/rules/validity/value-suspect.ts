/**
 * Finds values that the API server stores with a warning.
 *
 * An address with leading zeros is read differently by different programs, and a range such as
 * `10.0.0.1/8` may mean a network or one host. Bytes come whole. A workload's name ends up in host names,
 * which have no dots. A TLS Secret holds a certificate and a key in PEM.
 *
 * @severity warning
 * @kinds any
 * @scope files
 * @yields-to quantity-unit-suspect job-invalid name-invalid derived-name-too-long
 * @mend Write the value as the finding says.
 * @exempt For a placeholder that a controller replaces, such as an empty certificate.
 */
import { isDnsLabel, isDnsSubdomain } from "../../kubernetes/label-syntax";
import { hasVariable } from "../../kubernetes/substitution";
import { hasHostBits, isCanonical } from "../../rule-helpers/validity/addresses";
import { isFraction } from "../../rule-helpers/validity/amounts";
import { claimSpecs, jobSpecs, networkPolicyRules } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { isOwnFinalizer, isStored } from "../../rule-helpers/validity/kinds";
import { entryFor, holdsPem } from "../../rule-helpers/validity/secret-data";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { decodeBase64, Node, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  // A name with dots is an operator's, such as Argo CD's, and cannot be changed.
  if (!resource.isBuiltIn() && resource.metadata.has("finalizers") && isStored(resource))
    object
      .at("metadata.finalizers[]")
      .filter((name) => isOwnFinalizer(name) && !name.text.includes("."))
      .reject("has no domain", "write it like example.com/cleanup");
  if (!resource.isBuiltIn() && resource.pods.length == 0) return;
  checkAddresses(object);
  object.containers
    .at("resources.limits|requests")
    .and(object.pods.at("overhead"))
    .at("memory|ephemeral-storage")
    .and(claimSpecs(object).at("resources.limits|requests.storage"))
    .filter(isFraction)
    .reject("is no whole number of bytes", "write it in a smaller unit, such as Mi");
  if (resource.pods.length > 0) checkWorkload(object);
  if (resource.is("", "Secret") && resource.root.get("type").is("kubernetes.io/tls") && !resource.root.has("sops")) {
    checkPem(entryFor(resource.root, "tls.crt"), "CERTIFICATE", "certificate", object);
    checkPem(entryFor(resource.root, "tls.key"), "PRIVATE KEY", "private key", object);
  }
}

function checkWorkload(object: Fields): void {
  object
    .inKind("Pod Deployment ReplicaSet ReplicationController Job CronJob")
    .at("metadata.name")
    .filter((name) => isDnsSubdomain(name.text) && !isDnsLabel(name.text))
    .reject("is no DNS label, although host names are made from it", "use at most 63 characters, and no dots");
  object.pods.at("terminationGracePeriodSeconds").filter(isNegative).reject("is read as 1", "use 0 or more");
  object
    .inKind("StatefulSet")
    .at("spec.revisionHistoryLimit")
    .filter(isNegative)
    .reject("keeps every revision", "use 0 or more");
  object.pods
    .at(
      "affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[].preference.matchExpressions[].values[]",
    )
    .mustBe(Syntax.LabelValue);
  jobSpecs(object)
    .where("completionMode", "Indexed")
    .filter((spec) => spec.get("completions").number > 100_000 && spec.get("parallelism").number > 10_000)
    .at("parallelism")
    .reject("is too many to track for so many indexes", "use at most 10000");
}

function isNegative(node: Node): bool {
  return node.number < 0;
}

function checkAddresses(object: Fields): void {
  const service = object.inKind("Service").at("spec");
  const ranges = service
    .at("loadBalancerSourceRanges[]")
    .and(networkPolicyRules(object).at("from[]|to[].ipBlock.cidr|except[]"))
    .and(object.inKind("Node").at("spec.podCIDR|podCIDRs[]"));
  ranges
    .filter((range) => hasHostBits(range.text))
    .reject("may mean a network or one address", "clear the bits after the prefix, or use /32 or /128");
  service
    .at("clusterIP|clusterIPs[]|externalIPs[]|loadBalancerIP")
    .and(object.pods.at("dnsConfig.nameservers[]"))
    .and(object.pods.at("hostAliases[].ip"))
    .and(object.inKind("Endpoints").at("subsets[].addresses[]|notReadyAddresses[].ip"))
    .and(object.inKind("EndpointSlice").where("addressType", "IPv4").at("endpoints[].addresses[]"))
    .and(ranges.filter((range) => !hasHostBits(range.text)))
    .mustSatisfy(isCanonical, "is not in the standard form", "write it in lower case, in its shortest form");
}

function checkPem(entry: Node, type: string, noun: string, object: Fields): void {
  if (!entry.isString() || hasVariable(entry.text)) return;
  const text = entry.parent!.key == "data" ? decodeBase64(entry.text) : entry.text;
  if (text !== null && !holdsPem(text, type)) object.faultUnshown(entry, `is no ${noun} in PEM`, `give the ${noun}`);
}
