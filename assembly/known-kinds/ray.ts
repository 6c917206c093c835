/** This file knows where KubeRay's kinds keep their cluster, their job and their pod specs. */
import { Node } from "../document/node";
import { quote } from "../text/strings";
import { PodLocation } from "./pod-locations";

/** This gives the spec of a RayJob or the job template of a RayCronJob. For any other kind it is missing. */
export function jobSpecIn(kind: string, spec: Node): Node {
  return kind == "RayJob" ? spec : kind == "RayCronJob" ? spec.get("jobTemplate") : Node.missing();
}

export function clusterSpecIn(kind: string, spec: Node): Node {
  if (kind == "RayCluster") return spec;
  return kind == "RayService" ? spec.get("rayClusterConfig") : jobSpecIn(kind, spec).get("rayClusterSpec");
}

/** This is `headGroupSpec`, or an entry of `workerGroupSpecs`. */
export class RayGroup {
  constructor(
    readonly node: Node,
    readonly isHead: bool,
  ) {}

  /** This says how a message names it: `the head group`, `worker group "gpu"`. */
  get label(): string {
    if (this.isHead) return "the head group";
    const name = this.node.get("groupName").scalar;
    return `worker group ${name == "" ? `#${this.node.keySize + 1}` : quote(name)}`;
  }

  get podSpec(): Node {
    return this.node.get("template", "spec");
  }

  /** KubeRay takes the first container for Ray's own. */
  get rayContainer(): Node {
    return this.podSpec.get("containers").at(0);
  }

  get startParameters(): Node {
    return this.node.get("rayStartParams");
  }

  /** This gives the first entry of that name in the `env` of Ray's container, or a missing node. */
  variable(name: string): Node {
    const entry = this.rayContainer.get("env").itemWith("name", name);
    return entry !== null ? entry : Node.missing();
  }

  /** Zero, which the API server fills in, counts as none. */
  hasPriority(): bool {
    return this.node.get("priority").integerOr(0) != 0;
  }
}

export function rayPodLocations(kind: string, spec: Node): PodLocation[] {
  const cluster = clusterSpecIn(kind, spec);
  const groups = [cluster.get("headGroupSpec")].concat(cluster.get("workerGroupSpecs").items());
  const locations: PodLocation[] = [];
  for (let i = 0; i < groups.length; i++) {
    const group = new RayGroup(groups[i], i == 0);
    locations.push(new PodLocation(group.podSpec, group.label));
  }
  locations[0].partialContainer = cluster.get("autoscalerOptions");
  locations[0].partialContainerName = "autoscaler";
  locations.push(new PodLocation(jobSpecIn(kind, spec).get("submitterPodTemplate", "spec"), "the submitter"));
  return locations;
}
