/**
 * Finds Ray jobs with a `deletionStrategy` that KubeRay refuses.
 *
 * A strategy is either `deletionRules`, or the older pair `onSuccess` and `onFailure`. It may not
 * contradict `shutdownAfterJobFinishes`, delete from a cluster that the job only borrows, or delete
 * workers that the autoscaler manages. KubeRay fails such a job before it starts.
 *
 * @severity error
 * @kinds ray.io/RayJob ray.io/RayCronJob
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Say all of it in `deletionRules`, and remove `shutdownAfterJobFinishes`, `onSuccess` and
 * `onFailure`. With `clusterSelector`, use only the policies `DeleteSelf` and `DeleteNone`.
 * @exempt When your KubeRay is too old to know `deletionStrategy`, and so ignores it.
 */
import { Node, RayJob, Report } from "../../sdk";

export function check(job: RayJob, report: Report): void {
  const strategy = job.spec.get("deletionStrategy");
  if (!strategy.isMap()) return;
  const rules = strategy.get("deletionRules");
  const outcomes = [strategy.get("onSuccess"), strategy.get("onFailure")];

  if (!rules.isEmpty()) {
    const shutdown = job.spec.get("shutdownAfterJobFinishes");
    if (shutdown.isTrue()) reportBesideRules(shutdown, report);
    for (let i = 0; i < outcomes.length; i++) {
      if (outcomes[i].exists()) reportBesideRules(outcomes[i], report);
    }
    const items = rules.items();
    for (let i = 0; i < items.length; i++) checkPolicy(job, items[i].get("policy"), report);
  } else if (outcomes[0].exists() && outcomes[1].exists()) {
    for (let i = 0; i < outcomes.length; i++) checkOutcome(job, outcomes[i], report);
  } else {
    report
      .add(strategy, "deletionStrategy has neither deletionRules nor both onSuccess and onFailure")
      .help("add deletionRules, or give both outcomes a policy")
      .identifiedBy();
  }
}

function reportBesideRules(setting: Node, report: Report): void {
  report
    .add(setting, `${setting.key} cannot be used with deletionRules`)
    .help("remove it, and say the same in a rule")
    .identifiedBy();
}

function checkOutcome(job: RayJob, outcome: Node, report: Report): void {
  const policy = outcome.get("policy");
  if (!policy.exists()) report.add(policy, `${outcome.key} has no policy`).help("set one, such as DeleteCluster");
  if (policy.is("DeleteNone") && job.spec.get("shutdownAfterJobFinishes").isTrue()) {
    reportPolicy(policy, "shutdownAfterJobFinishes", "remove shutdownAfterJobFinishes", report);
  }
  checkPolicy(job, policy, report);
}

function checkPolicy(job: RayJob, policy: Node, report: Report): void {
  if (job.selectsCluster() && (policy.is("DeleteCluster") || policy.is("DeleteWorkers"))) {
    reportPolicy(policy, "clusterSelector", "use DeleteSelf or DeleteNone", report);
  } else if (policy.is("DeleteWorkers") && job.spec.get("rayClusterSpec", "enableInTreeAutoscaling").isTrue()) {
    reportPolicy(policy, "autoscaling", "use DeleteCluster, or leave idle workers to the autoscaler", report);
  }
}

function reportPolicy(policy: Node, rival: string, help: string, report: Report): void {
  report.add(policy, `the policy ${policy.text} cannot be used with ${rival}`).help(help);
}
