/**
 * Finds containers that run the Kubernetes project's ingress-nginx controller.
 *
 * Its maintenance ended in March 2026, so its flaws are no longer mended, and it faces the Internet with the right
 * to read every Secret. F5's NGINX Ingress Controller is another project, and is not reported.
 *
 * @severity info
 * @image-part name
 * @alias trivy:KCV-0093 kubescape:C-0059 kubescape:C-0292
 * @mend Move to a Gateway API implementation, or to another ingress controller.
 * @exempt For a build that a vendor still maintains, and while you migrate.
 */
import { Container, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const image = container.image;
  if (image === null || !image.path.includes("ingress-nginx/")) return;
  // A mirror keeps the end of the path.
  const path = `/${image.path}`;
  if (!path.endsWith("/ingress-nginx/controller") && !path.endsWith("/ingress-nginx/controller-chroot")) return;

  report
    .add(container.get("image"), `${container.label} runs ingress-nginx, which gets no more security fixes`)
    .help("move to a controller that is maintained")
    .identifiedBy();
}
