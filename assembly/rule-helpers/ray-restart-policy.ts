import { Patch, RayGroup, Report } from "../sdk";

/** This reports a group whose pods would restart, which `feature` does not allow. */
export function checkNeverRestarts(group: RayGroup, feature: string, report: Report): void {
  const policy = group.podSpec.get("restartPolicy");
  if (policy.text == "" || policy.is("Never")) return;
  report
    .add(policy, `${group.label} has restartPolicy ${policy.shown}, which ${feature} does not allow`)
    .help("set it to Never")
    .unsafeFix(Patch.setString(policy, "Never"));
}
