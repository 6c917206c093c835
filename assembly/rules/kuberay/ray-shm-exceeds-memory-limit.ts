/**
 * Finds shared memory in a Ray group that is larger than a container's memory limit.
 *
 * Ray keeps its object store in a memory-backed volume, whose pages count against the container
 * that writes them. The pod is scheduled and runs, until the store grows and the container is
 * killed for running out of memory.
 *
 * @severity error
 * @kinds ray
 * @alias chant:WK8401
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Keep `emptyDir.sizeLimit` well below the memory limit, which must also hold Ray's own heap.
 * @exempt When the container that mounts the volume writes next to nothing to it. Mounting it with
 * `readOnly: true` says so too.
 */
import { checkSharedMemory } from "../../rule-helpers/shared-memory";
import { Container, isRayGroup, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  if (isRayGroup(container.pod)) checkSharedMemory(container, report);
}
