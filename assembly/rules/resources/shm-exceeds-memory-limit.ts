/**
 * Finds memory-backed volumes that are larger than the memory limit of a container that writes to them.
 *
 * The pages of an `emptyDir` with `medium: Memory` count against the container that writes them, so
 * the container is killed for running out of memory before the volume is full. In a Ray group this
 * is `ray-shm-exceeds-memory-limit`.
 *
 * @severity warning
 * @alias chant:WK8401
 * @mend Keep `emptyDir.sizeLimit` below the memory limit, with room for the process itself.
 * @exempt When the container writes only a small part of a volume that it shares with others.
 */
import { checkSharedMemory } from "../../rule-helpers/shared-memory";
import { Container, isRayGroup, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  if (!isRayGroup(container.pod)) checkSharedMemory(container, report);
}
