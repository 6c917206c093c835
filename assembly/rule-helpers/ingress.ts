import { Node, Resource, select } from "../sdk";
import { isLiteral } from "./references";

/** This is a Service that an Ingress sends requests to. */
export class Backend {
  constructor(
    readonly name: Node,
    /** This is a number or a name. */
    readonly port: Node,
  ) {}
}

/** This reads the spellings of v1 and v1beta1. It leaves out `resource` backends, placeholders and AWS's `use-annotation`. */
export function backendsOf(ingress: Resource): Backend[] {
  const fallback = ingress.spec.get("defaultBackend").or(ingress.spec.get("backend"));
  return [fallback]
    .concat(select(ingress.spec, "rules[].http.paths[].backend"))
    .map<Backend>((node) => backendAt(node))
    .filter((backend) => isLiteral(backend.name.text) && !backend.port.is("use-annotation"));
}

function backendAt(node: Node): Backend {
  if (!node.has("service")) return new Backend(node.get("serviceName"), node.get("servicePort"));
  const port = node.get("service", "port");
  return new Backend(node.get("service", "name"), port.get("name").isEmpty() ? port.get("number") : port.get("name"));
}

/** The annotation is deprecated, but controllers still prefer it to the field. */
export function classOf(ingress: Resource): string {
  return ingress.annotations.get("kubernetes.io/ingress.class").or(ingress.spec.get("ingressClassName")).text;
}
