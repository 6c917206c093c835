/**
 * Finds objects that name their own namespace.
 *
 * Such a manifest cannot be applied to another namespace with `kubectl -n`, so it is harder to use
 * for several teams or stages.
 *
 * @severity off
 * @scope files
 * @kinds any
 * @alias chant:WK8001
 * @mend Remove `metadata.namespace`, and give the namespace when you deploy.
 * @exempt For objects that work in one namespace only, and for the output of Helm or Kustomize.
 */
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const namespace = resource.metadata.get("namespace");
  if (namespace.text == "" || resource.is("", "Namespace")) return;

  report
    .add(namespace, `the namespace is fixed to ${namespace.shown}`)
    .help("remove it and give the namespace when you deploy");
}
