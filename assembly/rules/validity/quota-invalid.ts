/**
 * Finds ResourceQuotas and LimitRanges that the API server rejects.
 *
 * A quota counts a standard resource, or one with a domain such as `count/deployments.apps`, and its
 * scopes must suit what it counts. In a LimitRange, `min`, `defaultRequest`, `default` and `max` rise in
 * that order, each type is listed once, and a whole pod has no defaults.
 *
 * @severity error
 * @kinds ResourceQuota LimitRange
 * @scope files
 * @scope unvalidated
 * @mend Put the amounts in order, and move what a scope cannot count to a quota of its own.
 * @exempt When a patch changes the amounts later.
 */
import { isLabelKey } from "../../kubernetes/label-syntax";
import {
  checkResourceNames,
  isDevice,
  isFraction,
  needsEqualLimit,
  thousandthsOf,
} from "../../rule-helpers/validity/amounts";
import { Fields } from "../../rule-helpers/validity/fields";
import { isOneOf, Node, Report, Resource } from "../../sdk";

const COUNTS =
  "pods resourcequotas services replicationcontrollers secrets configmaps persistentvolumeclaims services.nodeports services.loadbalancers";
const COMPUTE = "cpu memory requests.cpu requests.memory limits.cpu limits.memory";
const STORAGE = "ephemeral-storage requests.ephemeral-storage limits.ephemeral-storage requests.storage";
const PLAIN_SCOPES = "Terminating NotTerminating BestEffort NotBestEffort CrossNamespacePodAffinity";
const RISING = "min defaultRequest default max";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  if (resource.kind == "ResourceQuota") checkQuota(object.at("spec"));
  else checkLimitRange(object.at("spec"));
}

function isStandard(name: string): bool {
  const isHugePages = name.startsWith("hugepages-") || name.startsWith("requests.hugepages-");
  return isHugePages || isOneOf(name, COUNTS) || isOneOf(name, COMPUTE) || isOneOf(name, STORAGE);
}

function isQuotaResource(name: string): bool {
  return isLabelKey(name) && (name.includes("/") || isStandard(name));
}

function checkQuota(spec: Fields): void {
  const names = spec.at("hard").keys;
  names.mustSatisfy(
    isQuotaResource,
    "is no resource of a quota",
    "use a name such as requests.cpu, pods or count/jobs.batch",
  );
  spec
    .at("hard.*")
    .filter((amount) => isOneOf(amount.key, COUNTS) || (isDevice(amount.key) && !amount.key.startsWith("requests.")))
    .filter(isFraction)
    .reject("is no whole number", "round it");

  const expressions = spec.at("scopeSelector.matchExpressions[]");
  expressions
    .where("scopeName", PLAIN_SCOPES)
    .where("operator", "In NotIn DoesNotExist")
    .at("operator")
    .mustBeOneOf("Exists");
  expressions
    .where("scopeName", "PriorityClass VolumeAttributesClass")
    .where("operator", "In NotIn")
    .mustHave("values");
  expressions.where("operator", "Exists DoesNotExist").at("values").needs("an operator that compares values");
  checkScopes(spec.at("scopes[]"), names.nodes);
  checkScopes(expressions.at("scopeName"), names.nodes);
}

function checkScopes(scopes: Fields, names: Node[]): void {
  const all = scopes.texts;
  for (let i = 0; i < scopes.nodes.length; i++) {
    const scope = scopes.nodes[i].text;
    if (all.has(`Not${scope}`)) scopes.fault(scopes.nodes[i], `cannot go with Not${scope}`, "keep one of them");
    const counted = countedIn(scope);
    for (let j = 0; j < names.length && counted != ""; j++) {
      if (isStandard(names[j].text) && !isOneOf(names[j].text, counted))
        scopes.fault(names[j], `the scope ${scope} does not count`, "move it to another quota");
    }
  }
}

function countedIn(scope: string): string {
  if (scope == "BestEffort") return "pods";
  if (scope == "VolumeAttributesClass") return "persistentvolumeclaims requests.storage";
  return scope == "PriorityClass" || isOneOf(scope, PLAIN_SCOPES) ? `pods ${COMPUTE}` : "";
}

function checkLimitRange(spec: Fields): void {
  const limits = spec.at("limits[]");
  spec.mustNotRepeat("limits[].type");
  limits
    .at("type")
    .filter((type) => !(type.text.includes("/") && isLabelKey(type.text)))
    .mustBeOneOf("Container Pod PersistentVolumeClaim");
  checkResourceNames(limits.where("type", "Container Pod").at("*").keys);
  const claims = limits.where("type", "PersistentVolumeClaim");
  claims
    .at("*")
    .keys.mustSatisfy((name) => name == "storage" || isQuotaResource(name), "is no resource", "use storage");
  claims
    .filter((limit) => !limit.get("min", "storage").isWritten() && !limit.get("max", "storage").isWritten())
    .mustHave("max.storage");
  limits
    .where("type", "Pod")
    .at("default|defaultRequest")
    .filter((amounts) => amounts.size > 0)
    .needs("the type Container");
  for (let i = 0; i < limits.nodes.length; i++) checkOrder(limits.nodes[i], spec);
}

function checkOrder(limit: Node, object: Fields): void {
  const order = RISING.split(" ");
  for (let i = 0; i < order.length; i++) {
    const amounts = limit.get(order[i]).entries();
    for (let j = 0; j < amounts.length; j++) {
      const amount = amounts[j];
      for (let k = i + 1; k < order.length; k++) {
        const bound = limit.get(order[k], amount.key);
        if (!bound.isWritten() || !(thousandthsOf(amount) > thousandthsOf(bound))) continue;
        object.fault(amount, `is above the ${order[k]} of ${bound.shown}`, "lower it, or raise the other");
        break;
      }
    }
  }
  const requests = limit.get("defaultRequest").entries();
  for (let i = 0; i < requests.length; i++) {
    const name = requests[i].key;
    const bound = limit.get("default", name).or(limit.get("max", name));
    if (needsEqualLimit(name) && thousandthsOf(requests[i]) < thousandthsOf(bound))
      object.fault(requests[i], `differs from the default limit of ${bound.shown}`, "make them equal");
  }
  const ratios = limit.get("maxLimitRequestRatio").entries();
  for (let i = 0; i < ratios.length; i++) {
    const ratio = thousandthsOf(ratios[i]) / 1000;
    const highest = limit.get("max", ratios[i].key);
    if (ratio < 1) object.fault(ratios[i], "is below 1", "raise it");
    else if (highest.exists() && ratio > thousandthsOf(highest) / thousandthsOf(limit.get("min", ratios[i].key)))
      object.fault(ratios[i], "is above max divided by min", "lower it");
  }
}
