/**
 * Finds images from `k8s.gcr.io`.
 *
 * Kubernetes has published nothing there since April 2023, and pulls work only for as long as they are redirected.
 * `registry.k8s.io` has the same images under the same paths.
 *
 * @severity info
 * @image-part name
 * @alias kubescape:C-0253
 * @fix unsafe A firewall, a mirror or a list of allowed registries may know only the old name.
 * @mend Replace `k8s.gcr.io` with `registry.k8s.io`.
 * @exempt Where the nodes map the old name to a mirror.
 */
import { Container, Patch, Report } from "../../sdk";

const FROZEN = "k8s.gcr.io";

export function check(container: Container, report: Report): void {
  const image = container.image;
  if (image === null || image.registry != FROZEN) return;

  const node = container.get("image");
  report
    .add(node, `${container.label} pulls from ${FROZEN}, which is frozen`)
    .help("pull the same path from registry.k8s.io")
    .identifiedBy()
    .unsafeFix(Patch.setString(node, `registry.k8s.io${node.text.substring(FROZEN.length)}`));
}
