import { Container, Quantity, quote, Report } from "../sdk";

/** This reports each memory-backed volume that `container` can fill past its memory limit. */
export function checkSharedMemory(container: Container, report: Report): void {
  if (container.isEphemeral() || !container.node.has("volumeMounts")) return;
  const limitNode = container.limit("memory");
  const limit = Quantity.of(limitNode);
  // Kubernetes reads a limit of zero as none.
  if (limit === null || limit.sign <= 0) return;

  const mounts = container.get("volumeMounts").items();
  for (let i = 0; i < mounts.length; i++) {
    const name = mounts[i].get("name").text;
    const volume = container.pod.volumeNamed(name);
    if (volume === null || mounts[i].get("readOnly").isTrue() || !volume.get("emptyDir", "medium").is("Memory"))
      continue;
    const sizeNode = volume.get("emptyDir", "sizeLimit");
    const size = Quantity.of(sizeNode);
    if (size === null || !size.isAbove(limit)) continue;

    const sizes = `${size.written} of memory, above the ${limit.written} limit`;
    report
      .add(sizeNode, `volume ${quote(name)} may hold ${sizes} of ${container.label}`)
      .help("lower sizeLimit or raise the memory limit, since the volume's files count against it")
      .measuring(size.value - limit.value);
  }
}
