import { Node, Resource, select } from "../sdk";

/** `80/TCP`, for a field that holds the number of a port. */
export function numberAndProtocol(port: Node): string {
  const protocol = port.parent!.get("protocol");
  return `${port.scalar}/${protocol.isEmpty() ? "TCP" : protocol.text}`;
}

export function portsOf(service: Resource): string[] {
  return select(service.spec, "ports[].port").map<string>((port) => numberAndProtocol(port));
}
