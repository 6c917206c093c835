/**
 * Finds probes and lifecycle hooks that name a host.
 *
 * The kubelet makes these requests from the node's network, so the pod's author can aim them at
 * anything that the node reaches. Even `localhost` means the node, not the pod.
 *
 * @severity warning
 * @pod-security baseline v1.34
 * @alias pod-security:hostProbesAndHostLifecycle
 * @mend Remove `host`, so that the request goes to the pod's address. For a virtual host, put a `Host` header in
 * `httpHeaders`.
 * @exempt For pods with `hostNetwork` that listen on loopback only, such as control plane components.
 */
import { Container, Node, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  checkHandler(container, container.get("livenessProbe"), report);
  checkHandler(container, container.get("readinessProbe"), report);
  checkHandler(container, container.get("startupProbe"), report);
  checkHandler(container, container.get("lifecycle", "postStart"), report);
  checkHandler(container, container.get("lifecycle", "preStop"), report);
}

function checkHandler(container: Container, handler: Node, report: Report): void {
  if (!handler.isMap()) return;
  checkHost(container, handler, handler.get("httpGet", "host"), report);
  checkHost(container, handler, handler.get("tcpSocket", "host"), report);
}

function checkHost(container: Container, handler: Node, host: Node, report: Report): void {
  if (host.text == "") return;
  report
    .add(host, `${container.label} aims its ${handler.key} at the host ${host.shown}`)
    .help("remove host, so that the request goes to the pod")
    .identifiedBy(handler.key)
    .grantsValueOf(host)
    .grantsValueOf(host.parent!);
}
