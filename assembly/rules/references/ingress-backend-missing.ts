/**
 * Finds Ingresses that send requests to a Service which does not exist.
 *
 * Kubernetes accepts the Ingress, and its controller answers those requests with an error. A Service
 * that is named after a custom resource of the input is taken to be made by its operator. Beside
 * any other custom resource that may make Services, the finding is only informative.
 *
 * @severity warning
 * @kinds networking.k8s.io/Ingress extensions/v1beta1/Ingress
 * @reads Service any
 * @alias kube-linter:dangling-ingress kube-score:ingress-targets-service
 * @alias kubescape:C-0298
 * @mend Correct the name, or add the Service. It must be in the namespace of the Ingress.
 * @exempt When a chart or an operator makes the Service, declare it under `elsewhere`.
 */
import { backendsOf } from "../../rule-helpers/ingress";
import { isNamedAfterOperator, mayBeMadeByOperator } from "../../rule-helpers/operator-made-objects";
import { quote, Report, Resource, Severity } from "../../sdk";

export function check(ingress: Resource, report: Report): void {
  const namespace = ingress.namespace;
  const backends = backendsOf(ingress);
  for (let i = 0; i < backends.length; i++) {
    const name = backends[i].name.text;
    if (isApiServer(namespace, name) || !report.others.named("Service", namespace, name).isAbsent()) continue;
    if (isNamedAfterOperator(namespace, name, report.others)) continue;

    const finding = report
      .add(backends[i].name, `the Ingress sends requests to the Service ${quote(name)}, which was not found`)
      .help('add the Service in this namespace, or declare it under "elsewhere"');
    if (mayBeMadeByOperator(ingress, [name], report.others)) finding.atMost(Severity.Info);
  }
}

function isApiServer(namespace: string, name: string): bool {
  return name == "kubernetes" && (namespace == "" || namespace == "default");
}
