/**
 * Finds containers whose liveness probe is their readiness probe, and gives up no later.
 *
 * A container that is only busy is then restarted as soon as it is taken out of service. Its load
 * moves to the other replicas, which fail in turn.
 *
 * @severity info
 * @alias kube-score:pod-probes-identical
 * @mend Give the liveness probe a cheaper test of its own, or a higher `failureThreshold`.
 * @exempt When the test fails only in ways that a restart cures.
 */
import { Container, jsonString, Node, Report } from "../../sdk";

const DEFAULT_PERIOD_SECONDS = 10;
const DEFAULT_FAILURE_THRESHOLD = 3;

export function check(container: Container, report: Report): void {
  const liveness = container.get("livenessProbe");
  const readiness = container.get("readinessProbe");
  if (!liveness.isMap() || !readiness.isMap() || !container.isLongRunning()) return;
  const handler = describeHandler(liveness, container);
  if (handler == "" || handler != describeHandler(readiness, container)) return;
  if (!(secondsToFail(liveness) <= secondsToFail(readiness))) return;

  report
    .add(liveness, `the liveness probe of ${container.label} repeats its readiness probe and gives up no later`)
    .help("give it a test of its own or a higher failureThreshold")
    .identifiedBy();
}

/** The result is NaN where a field is no number. */
function secondsToFail(probe: Node): f64 {
  return (
    numberOr(probe.get("periodSeconds"), DEFAULT_PERIOD_SECONDS) *
    numberOr(probe.get("failureThreshold"), DEFAULT_FAILURE_THRESHOLD)
  );
}

function numberOr(field: Node, byDefault: f64): f64 {
  return !field.exists() || field.number == 0 ? byDefault : field.number;
}

function textOr(field: Node, byDefault: string): string {
  return field.isEmpty() ? byDefault : field.scalar;
}

/** Two handlers that do the same give the same text, with or without their defaults. */
function describeHandler(probe: Node, container: Container): string {
  const http = probe.get("httpGet");
  const handler = http.or(probe.get("tcpSocket")).or(probe.get("grpc")).or(probe.get("exec"));
  if (!handler.isMap()) return "";

  const port = handler.get("port");
  const named = port.isString() ? container.get("ports").itemWith("name", port.text) : null;
  const parts = [
    handler.key,
    named !== null ? named.get("containerPort").scalar : port.scalar,
    handler.get("host").text,
    handler.get("service").text,
    textOr(http.get("scheme"), "HTTP"),
    textOr(http.get("path"), "/"),
  ];
  const headers = http.get("httpHeaders").items();
  for (let i = 0; i < headers.length; i++)
    parts.push(`${headers[i].get("name").text}:${headers[i].get("value").scalar}`);
  return parts
    .concat(handler.get("command").strings())
    .map<string>((part) => jsonString(part))
    .join(",");
}
