/**
 * Finds probes and lifecycle hooks that the API server rejects.
 *
 * Each has exactly one handler, such as `httpGet` or `exec`. Only a readiness probe may ask for more
 * than one success. An init container may have neither probes nor hooks, unless `restartPolicy:
 * Always` makes it a sidecar.
 *
 * @severity error
 * @kinds workloads
 * @scope unvalidated
 * @mend Keep one handler and complete it. When a patch changes the handler, have it set the old one to
 * `null`.
 * @exempt When a later step, such as a patch or a mutating webhook, completes the probe.
 */

import { hasVariable } from "../../kubernetes/substitution";
import { handlersOf, hooksOf, PROBES } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { Node, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const containers = object.containers;
  const probes = containers.at(PROBES);
  const handlers = handlersOf(containers);
  probes.mustHaveAtMostOne("exec|httpGet|tcpSocket|grpc");
  hooksOf(containers).mustHaveExactlyOne("exec|httpGet|tcpSocket|sleep");
  handlers.at("exec").mustHave("command");
  // Knative supplies a handler and its port.
  if (resource.group != "serving.knative.dev") {
    probes.mustHaveAny("exec|httpGet|tcpSocket|grpc");
    handlers.at("httpGet|tcpSocket|grpc").mustHave("port");
  }
  const headers = handlers.at("httpGet.httpHeaders[]");
  headers.mustHave("name");
  headers.at("name").mustBe(Syntax.HeaderName);

  probes.at("initialDelaySeconds|timeoutSeconds|periodSeconds|failureThreshold").mustBeWithin(0);
  containers.at("readinessProbe.successThreshold").mustBeWithin(0);
  containers.at("livenessProbe|startupProbe.successThreshold").mustBeWithin(0, 1);
  containers.at("livenessProbe|startupProbe.terminationGracePeriodSeconds").mustBeAtLeast(1);
  containers.at("readinessProbe.terminationGracePeriodSeconds").reject("a readiness probe cannot have", "remove it");

  const runOnce = object.pods.at("initContainers[]").filter(runsOnce);
  runOnce.at(PROBES).and(runOnce.at("lifecycle")).needs("restartPolicy: Always");
}

function runsOnce(container: Node): bool {
  const policy = container.get("restartPolicy");
  return !policy.is("Always") && !hasVariable(policy.text);
}
