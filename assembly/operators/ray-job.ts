import { Node } from "../document/node";
import { Resource } from "../kubernetes/resource";
import { rayJobSpec } from "./ray";

/** This is the spec of a RayJob, or the job template of a RayCronJob. */
export class RayJob {
  constructor(readonly spec: Node) {}

  static allIn(resource: Resource): RayJob[] {
    const spec = rayJobSpec(resource);
    return spec.isMap() ? [new RayJob(spec)] : [];
  }

  /** This says whether it runs on an existing cluster. An empty selector counts as none. */
  selectsCluster(): bool {
    return this.spec.get("clusterSelector").size > 0;
  }
}
