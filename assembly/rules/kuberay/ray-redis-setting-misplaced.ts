/**
 * Finds Redis settings on a Ray head that belong in `gcsFaultToleranceOptions`.
 *
 * `RAY_REDIS_ADDRESS` makes Ray keep its state in Redis, so KubeRay refuses it unless it has been
 * told that fault tolerance is on. It takes a Redis user name from the options only. In a RayCronJob
 * the annotation `ray.io/ft-enabled` does not count, as its jobs do not inherit it.
 *
 * @severity error
 * @kinds ray
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Set `redisAddress` and `redisUsername` in `gcsFaultToleranceOptions`, and delete the head's own settings.
 * @exempt When your KubeRay is too old to know `gcsFaultToleranceOptions`.
 */
import { RayCluster, Report } from "../../sdk";

const USER_NAME_HELP = "use gcsFaultToleranceOptions.redisUsername instead";

export function check(cluster: RayCluster, report: Report): void {
  const address = cluster.head.variable("RAY_REDIS_ADDRESS").get("name");
  if (address.exists() && !cluster.spec.has("gcsFaultToleranceOptions") && !cluster.isAnnotatedFaultTolerant()) {
    report
      .add(address, "the head sets RAY_REDIS_ADDRESS, but GCS fault tolerance is off")
      .help("use gcsFaultToleranceOptions.redisAddress instead");
  }
  const parameter = cluster.head.startParameters.get("redis-username");
  if (!parameter.isEmpty()) {
    report.add(parameter, "the head sets rayStartParams.redis-username, which KubeRay refuses").help(USER_NAME_HELP);
  }
  const variable = cluster.head.variable("REDIS_USERNAME").get("name");
  if (variable.exists())
    report.add(variable, "the head sets REDIS_USERNAME, which KubeRay refuses").help(USER_NAME_HELP);
}
