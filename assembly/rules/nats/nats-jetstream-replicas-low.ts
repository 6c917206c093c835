/**
 * Finds NATS chart values that cluster JetStream on fewer than two servers.
 *
 * A clustered JetStream waits for a peer to elect a leader with, so a lone server never becomes ready. The
 * chart renders such values without complaint. The rule reads the same values as `nats-merge-misplaced`.
 *
 * @severity error
 * @kinds helm.toolkit.fluxcd.io/HelmRelease argoproj.io/Application argoproj.io/ApplicationSet
 * @checked-against The NATS chart 2.14.2, at commit 957650f
 * @mend Set `config.cluster.replicas` to 3, which survives the loss of a server. For one server, set
 * `config.cluster.enabled` to false.
 * @exempt When the server has peers outside this release, or the release is scaled to zero on purpose.
 */
import { NatsValues, Report } from "../../sdk";

const REPLICAS = "config.cluster.replicas";

export function check(values: NatsValues, report: Report): void {
  const replicas = values.get(REPLICAS);
  if (!values.enables("config.jetstream") || !values.enables("config.cluster") || values.isOverridden(REPLICAS)) return;
  if (!(replicas.number < 2)) return;

  report
    .add(values.placeOf(replicas), `${REPLICAS} is ${replicas.shown}, but a JetStream cluster needs at least 2 servers`)
    .help("raise it to 3, or set config.cluster.enabled: false for one server")
    .measuring(-replicas.number);
}
