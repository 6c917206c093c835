import { Node, Pod } from "../sdk";

export class PulledImage {
  constructor(
    readonly reference: Node,
    /** This says how a message names the container or volume. */
    readonly user: string,
  ) {}
}

/** This gives the images that a pod names: its containers', and those that it mounts as volumes. */
export function imagesPulledBy(pod: Pod): PulledImage[] {
  const images: PulledImage[] = [];
  for (let i = 0; i < pod.containers.length; i++) {
    const reference = pod.containers[i].get("image");
    if (reference.text != "") images.push(new PulledImage(reference, pod.containers[i].label));
  }
  const volumes = pod.volumes;
  for (let i = 0; i < volumes.length; i++) {
    const reference = volumes[i].get("image", "reference");
    if (reference.text != "") images.push(new PulledImage(reference, pod.volumeLabel(volumes[i])));
  }
  return images;
}
