import { Node } from "../document/node";
import { Pod } from "../kubernetes/pod";
import { Resource } from "../kubernetes/resource";
import { Selector } from "../kubernetes/selector";
import { Item, startOfSet } from "./postings";
import { CLUSTER_SET, Supply } from "./supply";

/** This tests the candidates for one question, no further than it is asked to, and remembers those that pass. */
export class Search {
  /** Candidates must have labels that this selects, or else a selector that selects `labels`. */
  selector: Selector | null = null;
  labels: Node | null = null;
  /** If set, candidates must be pods that may have a port of this name. */
  portName: string | null = null;
  /** This says whether later questions use it too, so that what it finds must outlive the call. */
  isShared: bool = false;
  /** Once the own set is exhausted, this may be a match in a set that is applied beside it. */
  elsewhere: Resource | null = null;
  private readonly passed: Item[] = [];
  private list: i32 = 0;
  private position: i32 = -1;
  private isInCluster: bool = false;

  constructor(
    private readonly candidates: Item[][],
    private readonly set: i32,
    private readonly supply: Supply,
  ) {}

  /** This gives the match at `index` in the own set, or null if there are fewer. */
  at(index: i32): Item | null {
    while (index >= this.passed.length && this.list < this.candidates.length) {
      const items = this.candidates[this.list];
      const set = this.isInCluster ? CLUSTER_SET : this.set;
      if (this.position < 0) this.position = startOfSet(items, set);
      if (this.position == items.length || items[this.position].resource.set != set) {
        this.position = -1;
        this.isInCluster = !this.isInCluster && items[items.length - 1].resource.set == CLUSTER_SET;
        if (!this.isInCluster && ++this.list == this.candidates.length) this.elsewhere = this.findInOtherSets();
        continue;
      }
      const item = items[this.position++];
      if (!this.accepts(item)) continue;
      this.passed.push(item);
      if (this.isShared) this.supply.retain();
    }
    return index < this.passed.length ? this.passed[index] : null;
  }

  private findInOtherSets(): Resource | null {
    for (let list = 0; list < this.candidates.length; list++) {
      const items = this.candidates[list];
      for (let i = 0; i < items.length; ) {
        const set = items[i].resource.set;
        if (set == this.set || set == CLUSTER_SET || this.supply.isHidden(this.set, set))
          i = startOfSet(items, set + 1);
        else if (this.accepts(items[i])) return items[i].resource;
        else i++;
      }
    }
    return null;
  }

  private accepts(item: Item): bool {
    const pod = item.pod;
    const selector = this.selector;
    if (selector !== null && !selector.matches(pod !== null ? pod.labels : item.resource.labels)) return false;
    const portName = this.portName;
    if (portName !== null && pod !== null) return mayGainPorts(pod) || pod.portNames().includes(portName);
    const labels = this.labels;
    const own = item.selector;
    return labels === null || (own !== null && own.matches(labels));
  }
}

/**
 * An operator adds ports to the pods that it makes from its templates. Argo Rollouts copies them as they are.
 * A template without a pod spec has its ports somewhere else.
 */
export function mayGainPorts(pod: Pod): bool {
  return !pod.spec.exists() || (!pod.resource.isBuiltIn() && !pod.resource.is("argoproj.io", "Rollout"));
}
