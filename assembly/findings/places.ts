import { Node, NodeFlag } from "../document/node";
import { Container, Role } from "../kubernetes/container";
import { Pod } from "../kubernetes/pod";
import { Resource } from "../kubernetes/resource";
import { Finding } from "./finding";

function innermost<T>(owners: Map<Node, T>, node: Node): T | null {
  for (let above: Node | null = node; above !== null; above = above.parent) {
    if (owners.has(above)) return owners.get(above);
  }
  return null;
}

/** This tells which pod spec and container of an object a finding lies in. */
export class Places {
  private pods: Map<Node, Pod> | null = null;
  private containers: Map<Node, Container> | null = null;
  private everyContainer: Container[] | null = null;

  constructor(readonly resource: Resource) {}

  /** This says whether the finding is about a missing field that may not be missing once the pod exists, or cannot be read. */
  isUnprovable(finding: Finding): bool {
    const node = finding.node;
    if ((node.exists() && finding.lacked === null) || finding.isFromCrd) return false;
    if (node.hasFlag(NodeFlag.Unreadable)) return true;
    if (this.resource.isBuiltIn()) return false;
    const container = this.containerOf(finding);
    if (container !== null && container.role == Role.Partial) {
      let field = node;
      for (let above = node.parent; above !== null && above !== container.node; above = above!.parent) field = above;
      return !field.exists() || !node.isWithin(container.node);
    }
    const pod = this.podAround(finding);
    return pod !== null && (pod.isPartial || !pod.spec.exists());
  }

  /** This gives the finding's container; else those of its pod spec; else all of the object's. */
  containersOf(finding: Finding): Container[] {
    const container = this.containerOf(finding);
    if (container !== null) return [container];
    const pod = this.podOf(finding);
    if (pod !== null) return pod.containers;
    if (this.everyContainer === null) this.everyContainer = this.resource.allContainers();
    return this.everyContainer!;
  }

  /** This gives the pod of the finding's container, or else the one whose spec or template's metadata it lies in. */
  podAround(finding: Finding): Pod | null {
    const container = this.containerOf(finding);
    return container !== null ? container.pod : this.podOf(finding);
  }

  containerOf(finding: Finding): Container | null {
    if (finding.container !== null) return finding.container;
    let owners = this.containers;
    if (owners === null) {
      owners = new Map<Node, Container>();
      this.containers = owners;
      const containers = this.resource.allContainers();
      for (let i = 0; i < containers.length; i++) owners.set(containers[i].node, containers[i]);
    }
    return innermost<Container>(owners, finding.node);
  }

  private podOf(finding: Finding): Pod | null {
    let owners = this.pods;
    if (owners === null) {
      owners = new Map<Node, Pod>();
      this.pods = owners;
      const pods = this.resource.pods;
      for (let i = 0; i < pods.length; i++) {
        owners.set(pods[i].spec, pods[i]);
        if (pods[i].metadata !== this.resource.metadata) owners.set(pods[i].metadata, pods[i]);
      }
    }
    return innermost<Pod>(owners, finding.node);
  }
}
