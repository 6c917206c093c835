/**
 * Finds pods and claims that a LimitRange of their namespace does not admit.
 *
 * A workload is stored, and its pods are then refused. The range's defaults are filled in first, so a
 * request above the default limit is refused too. The finding is a warning where the objects name no
 * namespace, or where another range may supply the default.
 *
 * @severity error
 * @kinds workloads PersistentVolumeClaim
 * @scope files
 * @reads LimitRange
 * @mend Set requests and limits within the range, or widen the range.
 * @exempt When a mutating webhook or a vertical autoscaler sets the amounts.
 */
import { isFragment, isKnownWorkload } from "../../operators/pod-templates";
import { needsEqualLimit, shownAmount, thousandthsOf } from "../../rule-helpers/validity/amounts";
import { claimSpecs } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { AdmittedPod, limitsOfType, Neighbours, severityIn } from "../../rule-helpers/validity/pods/admitted";
import { Container, Node, Pod, quote, Report, Resource, Role, select, spell } from "../../sdk";

const HELP = "set amounts within the range, or widen it";

export function check(resource: Resource, report: Report): void {
  const matches = report.others.all("LimitRange", resource.namespace);
  if (!matches.isFound() || isFragment(resource)) return;
  const ranges = new Neighbours(matches, resource);
  const claims = claimSpecs(Fields.of(resource, report)).at("resources.requests.storage").nodes;
  const pods: Pod[] = isKnownWorkload(resource) ? resource.pods : [];
  for (let i = 0; i < ranges.resources.length; i++) {
    const range = ranges.resources[i];
    for (let j = 0; j < claims.length; j++) checkClaim(claims[j], range, ranges, resource, report);
    for (let j = 0; j < pods.length; j++) {
      if (!pods[j].isPartial) checkPod(new AdmittedPod(pods[j], ranges), range, report);
    }
  }
}

function boundsIn(range: Resource, type: string): Node[] {
  const limits = limitsOfType(range, type);
  return limits.length > 0 ? select(limits[0], "min|max|maxLimitRequestRatio.*") : [];
}

/** This says how a request and a limit break the bound, or gives "". They are in thousandths, and -1 if unset. */
function breachOf(bound: Node, request: f64, limit: f64): string {
  const name = bound.key;
  const allowed = thousandthsOf(bound);
  const kind = bound.parent!.key;
  if (kind != "max" && request < 0) return `has no ${spell(name)} request`;
  if (kind != "min" && limit < 0) return `has no ${spell(name)} limit`;
  if (kind == "maxLimitRequestRatio") {
    const isAbove = request == 0 || limit == 0 || (limit / request) * 1000 > allowed;
    return isAbove ? `${requesting(request, name)} with a limit of ${shownAmount(limit, name)}` : "";
  }
  if (kind == "min" ? limit >= 0 && limit < allowed : limit > allowed)
    return `has a ${spell(name)} limit of ${shownAmount(limit, name)}`;
  return (kind == "min" ? request < allowed : request > allowed) ? requesting(request, name) : "";
}

function requesting(amount: f64, name: string): string {
  return `requests ${shownAmount(amount, name)} of ${spell(name)}`;
}

function described(bound: Node, range: Resource): string {
  return `the LimitRange ${quote(range.name)} has a ${bound.parent!.key} of ${spell(bound.scalar)}`;
}

function checkClaim(size: Node, range: Resource, ranges: Neighbours, resource: Resource, report: Report): void {
  const bounds = boundsIn(range, "PersistentVolumeClaim").filter((bound) => bound.key == "storage");
  for (let i = 0; i < bounds.length; i++) {
    const breach = breachOf(bounds[i], thousandthsOf(size), thousandthsOf(size));
    if (breach == "" || bounds[i].parent!.key == "maxLimitRequestRatio") continue;
    report
      .add(size, `the claim ${breach}, but ${described(bounds[i], range)}`)
      .help(HELP)
      .atMost(severityIn(resource, !ranges.hasVariants));
  }
}

function checkPod(admitted: AdmittedPod, range: Resource, report: Report): void {
  const pod = admitted.pod;
  for (let i = 0; i < admitted.containers.length; i++) checkContainer(admitted.containers[i], admitted, range, report);
  if (report.kubernetesMinor >= 34) checkOwnLimits(admitted, range, report);
  const bounds = boundsIn(range, "Pod");
  for (let i = 0; i < bounds.length; i++) {
    const name = bounds[i].key;
    admitted.isCertain = !admitted.ranges.hasVariants;
    const breach = breachOf(bounds[i], admitted.totalOf("requests", name), admitted.totalOf("limits", name));
    if (breach == "") continue;
    report
      .add(
        admitted.placeOf(breach.startsWith("requests") ? "requests" : "limits", name),
        `${pod.label} ${breach}, but ${described(bounds[i], range)} for a pod`,
      )
      .help(HELP)
      .atMost(severityIn(pod.resource, admitted.isCertain));
  }
}

/** A container's default limit must fit in the limit of the pod as a whole. */
function checkOwnLimits(admitted: AdmittedPod, range: Resource, report: Report): void {
  const pod = admitted.pod;
  const limits = select(pod.spec, "resources.limits.*");
  for (let i = 0; i < limits.length; i++) {
    for (let j = 0; j < admitted.containers.length; j++) {
      const container = admitted.containers[j];
      admitted.isCertain = !admitted.ranges.hasVariants;
      const limit = admitted.amountOf(container, "limits", limits[i].key);
      if (container.role != Role.Regular || !limit.isWithin(range.root)) continue;
      if (!(thousandthsOf(limit) > thousandthsOf(limits[i]))) continue;
      const supplied = `a ${spell(limits[i].key)} limit of ${spell(limit.scalar)}`;
      report
        .add(limits[i], `the LimitRange ${quote(range.name)} gives ${container.label} ${supplied}, above the pod's`)
        .help("give the container a limit of its own")
        .atMost(severityIn(pod.resource, admitted.isCertain));
    }
  }
}

function checkContainer(container: Container, admitted: AdmittedPod, range: Resource, report: Report): void {
  const resource = admitted.pod.resource;
  const bounds = boundsIn(range, "Container");
  const reported = new Set<string>();
  for (let i = 0; i < bounds.length; i++) {
    const name = bounds[i].key;
    admitted.isCertain = !admitted.ranges.hasVariants;
    const request = admitted.amountOf(container, "requests", name);
    const limit = admitted.amountOf(container, "limits", name);
    const breach = breachOf(
      bounds[i],
      request.isWritten() ? thousandthsOf(request) : -1,
      limit.isWritten() ? thousandthsOf(limit) : -1,
    );
    if (breach == "" || reported.has(name)) continue;
    reported.add(name);
    const own = container.get("resources", "limits", name);
    const place = breach.includes(" limit") ? own : container.get("resources", "requests", name).or(own);
    report
      .add(place, `${container.label} ${breach}, but ${described(bounds[i], range)}`)
      .help(HELP)
      .atMost(severityIn(resource, admitted.isCertain));
  }

  const requests = select(container.node, "resources.requests.*");
  for (let i = 0; i < requests.length; i++) {
    const name = requests[i].key;
    admitted.isCertain = !admitted.ranges.hasVariants;
    const limit = admitted.amountOf(container, "limits", name);
    const asked = thousandthsOf(requests[i]);
    if (reported.has(name) || !limit.isWithin(range.root) || needsEqualLimit(name) || !(asked > thousandthsOf(limit)))
      continue;
    const supplied = `the LimitRange ${quote(range.name)} gives it a limit of ${spell(limit.scalar)}`;
    report
      .add(requests[i], `${container.label} ${requesting(asked, name)}, but ${supplied}`)
      .help("set a limit of its own, or lower the request")
      .atMost(severityIn(resource, admitted.isCertain));
  }
}
