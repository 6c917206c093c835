/** Views of KubeRay's four kinds, each of which wraps a cluster spec. */
import { Node } from "../document/node";
import { Container, Role } from "../kubernetes/container";
import { Pod } from "../kubernetes/pod";
import { podAt } from "../kubernetes/pod-search";
import { Resource } from "../kubernetes/resource";
import { isOneOf, lowerCase, quote } from "../text/strings";

export function isRayKind(resource: Resource): bool {
  return resource.group == "ray.io" && isOneOf(resource.kind, "RayCluster RayJob RayService RayCronJob");
}

/** The spec of a RayJob, or the job template of a RayCronJob; missing for any other kind. */
export function rayJobSpec(resource: Resource): Node {
  if (resource.is("ray.io", "RayJob")) return resource.spec;
  return resource.is("ray.io", "RayCronJob") ? resource.spec.get("jobTemplate") : Node.missing();
}

export function clusterSpec(resource: Resource): Node {
  if (resource.is("ray.io", "RayCluster")) return resource.spec;
  if (resource.is("ray.io", "RayService")) return resource.spec.get("rayClusterConfig");
  return rayJobSpec(resource).get("rayClusterSpec");
}

/** `headGroupSpec`, or an entry of `workerGroupSpecs`. */
export class RayGroup {
  constructor(
    readonly node: Node,
    readonly isHead: bool,
  ) {}

  /** How a message names it: `the head group`, `worker group "gpu"`. */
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

  /** The first entry of that name in the `env` of Ray's container, or a missing node. */
  variable(name: string): Node {
    const entry = this.rayContainer.get("env").itemWith("name", name);
    return entry !== null ? entry : Node.missing();
  }

  /** Zero, which the API server fills in, counts as none. */
  hasPriority(): bool {
    return this.node.get("priority").integerOr(0) != 0;
  }
}

/** The cluster spec of a RayCluster, RayJob, RayService or RayCronJob. */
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

  /** None for a job that runs on an existing cluster. */
  static allIn(resource: Resource): RayCluster[] {
    const spec = clusterSpec(resource);
    return spec.isMap() ? [new RayCluster(resource, spec)] : [];
  }

  /** The head, then the workers. */
  get groups(): RayGroup[] {
    return [this.head].concat(this.workers);
  }

  /** The annotations that KubeRay reads with this spec. A RayCronJob does not hand its own to its jobs. */
  get annotations(): Node {
    return this.resource.kind == "RayCronJob" ? Node.missing() : this.resource.annotations;
  }

  isAnnotatedFaultTolerant(): bool {
    return lowerCase(this.annotations.get("ray.io/ft-enabled").scalar) == "true";
  }

  get autoscalerVersion(): Node {
    return this.spec.get("autoscalerOptions", "version");
  }

  /** The way to choose the autoscaler that came before `autoscalerVersion`. */
  get autoscalerV2Variable(): Node {
    return this.head.variable("RAY_enable_autoscaler_v2");
  }

  hasAutoscalerV2VariableOn(): bool {
    return isOneOf(this.autoscalerV2Variable.get("value").scalar, "1 true");
  }
}

/** Whether `pod` is the template of a head or worker group. */
export function isRayGroup(pod: Pod): bool {
  return isRayKind(pod.resource) && pod.spec.isWithin(clusterSpec(pod.resource));
}

export function addRayPods(resource: Resource, pods: Pod[]): void {
  const cluster = new RayCluster(resource, clusterSpec(resource));
  const groups = cluster.groups;
  for (let i = 0; i < groups.length; i++) {
    const autoscaler = groups[i].isHead ? cluster.spec.get("autoscalerOptions") : Node.missing();
    if (!groups[i].podSpec.isMap() && !autoscaler.isMap()) continue;
    const pod = podAt(resource, groups[i].podSpec);
    pod.nameAs(groups[i].label);
    if (autoscaler.isMap()) pod.containers.push(new Container(pod, autoscaler, Role.RayAutoscaler));
    pods.push(pod);
  }
  const submitter = rayJobSpec(resource).get("submitterPodTemplate", "spec");
  if (!submitter.isMap()) return;
  const pod = podAt(resource, submitter);
  pod.nameAs("the submitter");
  pods.push(pod);
}
