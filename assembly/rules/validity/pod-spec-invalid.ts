/**
 * Finds the rarer settings of a pod that the API server rejects.
 *
 * These are its DNS settings, gates, sysctls, huge pages, claims of devices, its own resources, the
 * options of Windows, and the annotations for seccomp and AppArmor. A hook cannot sleep for longer than
 * the pod is given to stop, and ephemeral containers can only be added to a pod that runs.
 *
 * @severity error
 * @kinds workloads PersistentVolume
 * @scope files
 * @scope unvalidated
 * @mend Change the field as the finding says.
 * @exempt When a later step, such as a patch or a mutating webhook, changes the field.
 */
import { isDnsSubdomain } from "../../kubernetes/label-syntax";
import { hooksOf, nodeSelectorTerms } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { checkAnnotations } from "../../rule-helpers/validity/pods/annotations";
import { checkLabelKeys, checkNodeSelectorTerms } from "../../rule-helpers/validity/pods/placement";
import { checkResources } from "../../rule-helpers/validity/pods/resources";
import { checkSecurity } from "../../rule-helpers/validity/pods/security";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { isOneOf, Node, Pod, Quantity, Report, Resource } from "../../sdk";

const DEFAULT_GRACE_PERIOD = 30;
const LONGEST_SEARCH_LIST = 2048;
const BYTE_DIVISORS = "1 1k 1M 1G 1T 1P 1E 1Ki 1Mi 1Gi 1Ti 1Pi 1Ei";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  checkNodeSelectorTerms(nodeSelectorTerms(object));
  checkDivisors(
    object.containers
      .at("env[].valueFrom")
      .and(object.volumes.and(object.volumes.at("projected.sources[]")).at("downwardAPI.items[]"))
      .at("resourceFieldRef.divisor"),
  );
  const pods = resource.pods;
  for (let i = 0; i < pods.length; i++) {
    const pod = pods[i];
    const spec = object.only(pod.spec);
    const containers = object.containersOf(pod);
    checkNames(spec);
    checkCreation(pod, spec, containers);
    checkSleeps(pod, containers);
    checkAnnotations(pod, object);
    checkLabelKeys(pod, spec);
    checkResources(pod, spec, containers);
    checkSecurity(pod, spec, containers);
  }
}

function checkNames(spec: Fields): void {
  spec.at("hostAliases[].hostnames[]").mustBe(Syntax.DnsSubdomain);
  spec.at("readinessGates[].conditionType").and(spec.at("schedulingGates[].name")).mustBe(Syntax.LabelKey);
  spec.mustNotRepeat("schedulingGates[].name");

  const dns = spec.at("dnsConfig");
  dns.at("nameservers").mustHoldAtMost(3);
  dns.at("searches").mustHoldAtMost(32);
  dns
    .at("searches")
    .filter((list) => list.strings().join(" ").length > LONGEST_SEARCH_LIST)
    .reject("has more than 2048 characters", "shorten it");
  const isDomain = spec.minor >= 33 ? isRelaxedSearchDomain : isSearchDomain;
  dns.at("searches[]").mustSatisfy(isDomain, "is no domain", "use a lower-case DNS name");
}

function isSearchDomain(text: string): bool {
  return isDnsSubdomain(text.endsWith(".") ? text.slice(0, -1) : text);
}

/** A label may start with one underscore, and have more inside. */
function isRelaxedSearchDomain(text: string): bool {
  const labels = text
    .split(".")
    .map<string>((label) => (label.startsWith("_") && label != "_" ? label.substring(1) : label));
  return text == "." || isSearchDomain(labels.join(".").replaceAll("_", "-"));
}

function checkCreation(pod: Pod, spec: Fields, containers: Fields): void {
  // A dump of a live pod has a uid, and may have been given ephemeral containers.
  if (pod.resource.isBuiltIn() && !pod.resource.metadata.has("uid"))
    spec.at("ephemeralContainers").reject("can only be added to a running pod", "use kubectl debug");
  spec.inKind("Pod").where("schedulingGates", "set").at("nodeName").needs("a pod without schedulingGates");
  containers
    .inKind("Pod")
    .at("image")
    .mustSatisfy((image) => image.trim() == image, "has spaces around it", "remove them");
  // Kubernetes 1.34 drops a policy that only its successors know.
  spec.since(35).at("initContainers[]|containers[].restartPolicy").mustBeOneOf("Always OnFailure Never");
  const older = spec.since(29).until(33);
  older.at("initContainers[].restartPolicy").mustBeOneOf("Always");
  older.at("containers[].restartPolicy").reject("only an init container may have", "remove it");
}

function checkSleeps(pod: Pod, containers: Fields): void {
  const sleeps = hooksOf(containers).since(30).at("sleep");
  if (sleeps.nodes.length == 0) return;
  sleeps.until(32).mustHave("seconds");
  const seconds = sleeps.at("seconds");
  seconds.mustBeAtLeast(containers.minor >= 33 ? 0 : 1);
  const period = pod.spec.get("terminationGracePeriodSeconds");
  // An operator may set the period.
  if (period.exists() ? !period.isInteger() : !pod.resource.isBuiltIn()) return;
  const longest = period.number < 0 ? 1 : period.integerOr(DEFAULT_GRACE_PERIOD);
  for (let i = 0; i < seconds.nodes.length; i++) {
    if (seconds.nodes[i].integerOr(0) <= longest) continue;
    const why = `is above the grace period of ${longest}`;
    containers.fault(seconds.nodes[i], why, "lower it, or raise terminationGracePeriodSeconds");
  }
}

function checkDivisors(divisors: Fields): void {
  divisors
    .filter(isOddDivisor)
    .reject("is no unit of that resource", "use 1 or 1m for cpu, and a unit such as 1Mi for bytes");
}

function isOddDivisor(node: Node): bool {
  const divisor = Quantity.of(node);
  if (divisor === null || divisor.sign == 0) return false;
  const units = (isOneOf(node.parent!.get("resource").text, "limits.cpu requests.cpu") ? "1 1m" : BYTE_DIVISORS).split(
    " ",
  );
  for (let i = 0; i < units.length; i++) {
    // The server compares spellings, and writes a power of two with its suffix only if it was given one.
    if (divisor.compare(Quantity.parse(units[i])!) == 0 && (!units[i].endsWith("i") || node.text.endsWith("i")))
      return false;
  }
  return true;
}
