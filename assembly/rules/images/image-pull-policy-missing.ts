/**
 * Finds containers that do not set `imagePullPolicy`.
 *
 * The API server then chooses by the tag: `Always` for `latest` or for an image with neither tag nor
 * digest, otherwise `IfNotPresent`. It chooses once, so the policy stays when the tag later changes.
 *
 * @severity off
 * @scope files
 * @alias chant:WK8105
 * @mend Set `imagePullPolicy` to `IfNotPresent` for tags that never move, and to `Always` for the rest.
 * @exempt When the default suits you, as it does for most pinned images.
 */
import { isInjected } from "../../operators/pod-templates";
import { Container, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const policy = container.get("imagePullPolicy");
  if ((policy.exists() && !policy.is("")) || isInjected(container)) return;

  report.add(policy, `${container.label} has no imagePullPolicy`).help("set it to IfNotPresent or Always");
}
