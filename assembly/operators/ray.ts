/** This file holds views of KubeRay's four kinds, each of which wraps a cluster spec. */
import { Node } from "../document/node";
import { clusterSpecIn, jobSpecIn, RayGroup } from "../known-kinds/ray";
import { Pod } from "../kubernetes/pod";
import { Resource } from "../kubernetes/resource";
import { isOneOf, lowerCase } from "../text/strings";

/** This gives the spec of a RayJob, or the job template of a RayCronJob; missing for any other kind. */
export function rayJobSpec(resource: Resource): Node {
  return resource.group == "ray.io" ? jobSpecIn(resource.kind, resource.spec) : Node.missing();
}

export function clusterSpec(resource: Resource): Node {
  return resource.group == "ray.io" ? clusterSpecIn(resource.kind, resource.spec) : Node.missing();
}

/** This is the cluster spec of a RayCluster, RayJob, RayService or RayCronJob. */
export class RayCluster {
  readonly head: RayGroup;
  readonly workers: RayGroup[] = [];

  constructor(
    readonly resource: Resource,
    readonly spec: Node,
  ) {
    this.head = new RayGroup(spec.get("headGroupSpec"), true);
    const workers = spec.get("workerGroupSpecs").items();
    for (let i = 0; i < workers.length; i++) {
      if (workers[i].isMap()) this.workers.push(new RayGroup(workers[i], false));
    }
  }

  /** This gives none for a job that runs on an existing cluster. */
  static allIn(resource: Resource): RayCluster[] {
    const spec = clusterSpec(resource);
    return spec.isMap() ? [new RayCluster(resource, spec)] : [];
  }

  /** This gives the head, then the workers. */
  get groups(): RayGroup[] {
    return [this.head].concat(this.workers);
  }

  /** This gives the annotations that KubeRay reads with this spec. A RayCronJob does not hand its own to its jobs. */
  get annotations(): Node {
    return this.resource.kind == "RayCronJob" ? Node.missing() : this.resource.annotations;
  }

  isAnnotatedFaultTolerant(): bool {
    return lowerCase(this.annotations.get("ray.io/ft-enabled").scalar) == "true";
  }

  get autoscalerVersion(): Node {
    return this.spec.get("autoscalerOptions", "version");
  }

  /** This gives the way to choose the autoscaler that came before `autoscalerVersion`. */
  get autoscalerV2Variable(): Node {
    return this.head.variable("RAY_enable_autoscaler_v2");
  }

  hasAutoscalerV2VariableOn(): bool {
    return isOneOf(this.autoscalerV2Variable.get("value").scalar, "1 true");
  }
}

/** This says whether `pod` is the template of a head or worker group. */
export function isRayGroup(pod: Pod): bool {
  return pod.resource.group == "ray.io" && pod.spec.isWithin(clusterSpec(pod.resource));
}
