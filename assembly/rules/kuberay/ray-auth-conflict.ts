/**
 * Finds `enableK8sTokenAuth` where KubeRay cannot honour it.
 *
 * It makes Ray check tokens with Kubernetes rather than against a Secret. KubeRay refuses it without
 * `mode: token`, beside a `secretName`, and anywhere but in a RayCluster.
 *
 * @severity error
 * @kinds ray
 * @fix unsafe It sets a missing `mode` to `token`, after which clients must authenticate.
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend In a RayCluster, set `mode: token` and remove `secretName`. In the other kinds, remove
 * `enableK8sTokenAuth` and keep `mode: token`.
 * @exempt When your KubeRay is newer, and supports it for jobs and services.
 */
import { Patch, RayCluster, Report } from "../../sdk";

export function check(cluster: RayCluster, report: Report): void {
  const auth = cluster.spec.get("authOptions");
  const enabled = auth.get("enableK8sTokenAuth");
  if (!enabled.isTrue()) return;
  if (cluster.resource.kind != "RayCluster") {
    report
      .add(enabled, "enableK8sTokenAuth is supported only in a RayCluster")
      .help("remove it, and use mode: token alone");
    return;
  }

  const mode = auth.get("mode");
  if (!mode.is("token")) {
    const finding = report
      .add(
        mode.or(enabled),
        `enableK8sTokenAuth needs mode token, but mode is ${mode.exists() ? mode.shown : "not set"}`,
      )
      .help("set authOptions.mode: token");
    if (mode.isEmpty()) finding.unsafeFix(Patch.setString(mode, "token"));
  }
  const secretName = auth.get("secretName");
  if (!secretName.isEmpty()) {
    report.add(secretName, "secretName is set together with enableK8sTokenAuth").help("remove one of the two");
  }
}
