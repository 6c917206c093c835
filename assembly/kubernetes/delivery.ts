import { Node } from "../document/node";

/** This is what the host knows of how the objects of a source reach a cluster. checker.wit describes its JSON. */
export class Delivery {
  /** This is the root of the first object that it describes. */
  first: Node | null = null;

  constructor(readonly facts: Node) {}

  get isFromChart(): bool {
    return this.facts.get("isFromChart").isTrue();
  }

  /** Flux or Argo CD applies the objects. */
  get hasDeployer(): bool {
    return this.facts.get("hasDeployer").isTrue();
  }

  /** No tool has yet to fill the objects in, so a variable reaches the API server as it stands. */
  get isFinal(): bool {
    return this.facts.get("isFinal").isTrue();
  }

  /** The objects lie in the folder of a kustomization, and no rendering uses their file. */
  get isUnused(): bool {
    return this.facts.has("unusedBy");
  }

  get isUndeployed(): bool {
    return this.isUnused || this.facts.get("isUndeployed").isTrue();
  }

  /** This exists if the objects' set is all that one cluster gets. */
  get cluster(): Node {
    return this.facts.get("cluster");
  }

  /** This says whether the two go to different clusters for certain. */
  isRivalOf(other: Delivery): bool {
    return namesRival(this.cluster, other.cluster);
  }
}

export function namesRival(cluster: Node, other: Node): bool {
  for (let rival = cluster.get("rivals").firstChild; rival !== null; rival = rival!.next) {
    if (rival.number == other.get("id").number) return true;
  }
  return false;
}
