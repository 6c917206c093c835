/**
 * Finds pods and claims that a ResourceQuota of their namespace can never admit.
 *
 * A quota on `cpu` or `memory` refuses a pod with a container that does not say how much it takes, unless
 * a LimitRange gives it a default. A pod or claim that is larger than the whole quota is refused too.
 * The finding is a warning where only some of a workload's replicas fit, or where the objects name no
 * namespace. What other workloads use is not added up.
 *
 * @severity error
 * @kinds workloads PersistentVolumeClaim
 * @scope files
 * @reads ResourceQuota LimitRange
 * @mend Set the requests and limits that the quota counts, lower them, or raise the quota.
 * @exempt When a mutating webhook, or a LimitRange that is not among the files, sets the amounts.
 */
import { isFragment, isKnownWorkload } from "../../operators/pod-templates";
import { isResourceName, shownAmount, thousandthsOf } from "../../rule-helpers/validity/amounts";
import { claimSpecs } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { isBuiltInOf } from "../../rule-helpers/validity/kinds";
import { AdmittedPod, Neighbours, severityIn } from "../../rule-helpers/validity/pods/admitted";
import { isOneOf, Node, Pod, quote, Report, Resource, select, spell } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const matches = report.others.all("ResourceQuota", resource.namespace);
  if (!matches.isFound() || isFragment(resource)) return;
  const quotas = new Neighbours(matches, resource);
  const ranges = new Neighbours(report.others.all("LimitRange", resource.namespace), resource);
  const claims = claimSpecs(Fields.of(resource, report)).nodes;
  const pods: Pod[] = isKnownWorkload(resource) ? resource.pods : [];
  for (let i = 0; i < quotas.resources.length; i++) {
    const quota = new Quota(quotas.resources[i], resource, !quotas.hasVariants, report);
    for (let j = 0; j < claims.length; j++) quota.checkClaim(claims[j]);
    for (let j = 0; j < pods.length; j++) {
      if (!pods[j].isPartial) quota.checkPod(new AdmittedPod(pods[j], ranges));
    }
  }
}

class Quota {
  constructor(
    private readonly quota: Resource,
    private readonly user: Resource,
    private readonly isCertain: bool,
    private readonly report: Report,
  ) {}

  checkClaim(claim: Node): void {
    const size = claim.get("resources", "requests", "storage");
    if (select(this.quota.spec, "scopes[]|scopeSelector").length > 0 || !size.exists()) return;
    const ofClass = `${claim.get("storageClassName").text}.storageclass.storage.k8s.io/`;
    const bounds = select(this.quota.spec, "hard.*");
    for (let i = 0; i < bounds.length; i++) {
      const name = bounds[i].key.startsWith(ofClass) ? bounds[i].key.substring(ofClass.length) : bounds[i].key;
      if (name == "requests.storage") this.compare(size, "the claim", thousandthsOf(size), bounds[i], true);
      else if (isOneOf(name, "persistentvolumeclaims count/persistentvolumeclaims"))
        this.compare(claim, "the claim", 1000, bounds[i], true);
    }
  }

  checkPod(admitted: AdmittedPod): void {
    if (!this.covers(admitted)) return;
    const pod = admitted.pod;
    const isScopeCertain = admitted.isCertain;
    const bounds = select(this.quota.spec, "hard.*");
    for (let i = 0; i < bounds.length; i++) {
      const key = bounds[i].key;
      const list = key.startsWith("limits.") ? "limits" : "requests";
      const name = key.startsWith(`${list}.`) ? key.substring(list.length + 1) : key;
      admitted.isCertain = isScopeCertain;
      if (isOneOf(key, "pods count/pods"))
        this.compare(pod.spec.get("containers"), pod.label, 1000, bounds[i], isScopeCertain);
      // A device counts only as `requests.` and its name.
      if (!isResourceName(name) || (name.includes("/") && key != `requests.${name}`)) continue;
      if (isOneOf(name, "cpu memory") && !pod.spec.has("resources")) this.requireAmounts(admitted, list, name);
      const total = admitted.totalOf(list, name);
      this.compare(admitted.placeOf(list, name), pod.label, total, bounds[i], admitted.isCertain);
    }
  }

  private requireAmounts(admitted: AdmittedPod, list: string, name: string): void {
    for (let i = 0; i < admitted.containers.length; i++) {
      const container = admitted.containers[i];
      const amount = admitted.amountOf(container, list, name);
      if (amount.isWritten()) continue;
      this.report
        .add(
          amount,
          `${container.label} has no ${name} ${list.slice(0, -1)}, which the ResourceQuota ${quote(this.quota.name)} demands`,
        )
        .help(`set resources.${list}.${name}, or give the namespace a LimitRange with a default`)
        .atMost(severityIn(this.user, this.isCertain && admitted.isCertain));
    }
  }

  /** `each` is what one pod or claim takes, in thousandths. */
  private compare(place: Node, label: string, each: f64, bound: Node, isCertain: bool): void {
    const allowed = thousandthsOf(bound);
    const replicas = isBuiltInOf(this.user, "Deployment ReplicaSet StatefulSet ReplicationController")
      ? this.user.spec.get("replicas").integerOr(1)
      : 1;
    const total = each * <f64>replicas;
    if (!(total > allowed)) return;
    const isPartial = each <= allowed;
    const taken = isPartial
      ? `${replicas} replicas take ${shownAmount(total, bound.key)}`
      : `${label} takes ${shownAmount(each, bound.key)}`;
    this.report
      .add(
        place,
        `${taken} of ${spell(bound.key)}, but the ResourceQuota ${quote(this.quota.name)} allows ${spell(bound.scalar)}`,
      )
      .help("ask for less, or raise the quota")
      .atMost(severityIn(this.user, this.isCertain && isCertain && !isPartial));
  }

  /** A scope that the files do not decide covers nothing. */
  private covers(admitted: AdmittedPod): bool {
    const scopes = select(this.quota.spec, "scopes[]").concat(
      select(this.quota.spec, "scopeSelector.matchExpressions[]"),
    );
    for (let i = 0; i < scopes.length; i++) {
      if (!isInScope(admitted, scopes[i])) return false;
    }
    return true;
  }
}

function isInScope(admitted: AdmittedPod, scope: Node): bool {
  const name = scope.isString() ? scope.text : scope.get("scopeName").text;
  const spec = admitted.pod.spec;
  if (name.endsWith("Terminating")) return spec.has("activeDeadlineSeconds") == (name == "Terminating");
  if (name.endsWith("BestEffort")) {
    const asks =
      max(admitted.totalOf("requests", "cpu"), admitted.totalOf("requests", "memory")) > 0 ||
      max(admitted.totalOf("limits", "cpu"), admitted.totalOf("limits", "memory")) > 0;
    return asks == (name == "NotBestEffort");
  }
  // A pod that names no class may get the cluster's default.
  const priority = spec.get("priorityClassName").text;
  if (name != "PriorityClass" || priority == "") return false;
  const operator = scope.get("operator");
  if (scope.isString() || operator.is("Exists")) return true;
  return !operator.is("DoesNotExist") && scope.get("values").includes(priority) == operator.is("In");
}
