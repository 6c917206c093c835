/** This file works out what a pod asks for once the API server has filled in its defaults. */
import { Container, Matches, Node, Pod, Resource, Role, Severity, select } from "../../../sdk";
import { peakOf, thousandthsOf } from "../amounts";

/** These are the objects of one kind that certainly lie in the namespace of `resource`, and are applied with it. */
export class Neighbours {
  readonly resources: Resource[] = [];
  /** This is false where there may be others. */
  isCertain: bool = true;
  /** This says whether two have one name, so that only one of them may be applied. */
  hasVariants: bool = false;

  constructor(matches: Matches, resource: Resource) {
    const found = matches.few();
    const names = new Set<string>();
    this.isCertain = matches.isExhaustive();
    for (let i = 0; i < found.length; i++) {
      if (names.has(found[i].name)) this.hasVariants = true;
      if (found[i].namespace == resource.namespace && !names.has(found[i].name)) this.resources.push(found[i]);
      else this.isCertain = false;
      names.add(found[i].name);
    }
  }
}

/** Objects that name no namespace need not be applied to the same one. */
export function severityIn(resource: Resource, isCertain: bool): Severity {
  return isCertain && resource.namespace != "" ? Severity.Error : Severity.Warning;
}

export function limitsOfType(range: Resource, type: string): Node[] {
  const limits: Node[] = [];
  for (let limit = range.spec.get("limits").firstChild; limit !== null; limit = limit!.next) {
    if (limit.get("type").is(type)) limits.push(limit);
  }
  return limits;
}

export class AdmittedPod {
  readonly containers: Container[];
  /** This is false once a default was used that another LimitRange may override. */
  isCertain: bool = true;

  constructor(
    readonly pod: Pod,
    readonly ranges: Neighbours,
  ) {
    this.containers = pod.containers.filter(
      (container) => container.role == Role.Init || container.role == Role.Regular,
    );
  }

  /** `list` is `limits` or `requests`. The result is the container's node or a LimitRange's, and may be missing. */
  amountOf(container: Container, list: string, name: string): Node {
    const own = container.get("resources", list, name);
    if (own.isWritten()) return own;
    const limit = container.get("resources", "limits", name);
    if (limit.isWritten()) return limit;
    if (!this.ranges.isCertain) this.isCertain = false;
    let supplied = own;
    for (let i = 0; i < this.ranges.resources.length; i++) {
      const limits = limitsOfType(this.ranges.resources[i], "Container");
      const fallback = limits.length > 0 ? defaultIn(limits[0], list, name) : own;
      if (!fallback.exists()) continue;
      if (supplied.exists() && thousandthsOf(supplied) != thousandthsOf(fallback)) this.isCertain = false;
      supplied = fallback;
    }
    return supplied;
  }

  /** This gives the pod's amount in thousandths, or -1 if nothing sets one. */
  totalOf(list: string, name: string): f64 {
    const own = this.pod.spec.get("resources", list, name);
    if (own.exists()) return thousandthsOf(own);
    const nodes: Node[] = [];
    const amounts: f64[] = [];
    let isSet = false;
    for (let i = 0; i < this.containers.length; i++) {
      const amount = this.amountOf(this.containers[i], list, name);
      isSet = isSet || amount.isWritten();
      nodes.push(this.containers[i].node);
      amounts.push(thousandthsOf(amount));
    }
    if (isSet) return peakOf(nodes, amounts);
    const limit = this.pod.spec.get("resources", "limits", name);
    return limit.exists() ? thousandthsOf(limit) : -1;
  }

  /** This gives a place for a finding about the pod's total: the first amount that the pod itself writes. */
  placeOf(list: string, name: string): Node {
    const lists = select(this.pod.spec, `resources.${list}`).concat(
      select(this.pod.spec, `containers[]|initContainers[].resources.${list}`),
    );
    for (let i = 0; i < lists.length; i++) {
      if (lists[i].has(name)) return lists[i].get(name);
    }
    return this.pod.spec.get("containers");
  }
}

/** The server fills in `default` from `max`, and `defaultRequest` from `default` or else `min`. */
function defaultIn(limit: Node, list: string, name: string): Node {
  const highest = limit.get("default", name).or(limit.get("max", name));
  return list == "limits" ? highest : limit.get("defaultRequest", name).or(highest).or(limit.get("min", name));
}
