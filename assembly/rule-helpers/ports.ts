import { Node, Resource, select } from "../sdk";

export function protocolOf(port: Node): string {
  const protocol = port.get("protocol").text;
  return protocol == "" ? "TCP" : protocol;
}

/** This gives `80/TCP`, for a field that holds the number of a port. */
export function numberAndProtocol(port: Node): string {
  return `${port.scalar}/${protocolOf(port.parent!)}`;
}

export function portsOf(service: Resource): string[] {
  return select(service.spec, "ports[].port").map<string>((port) => numberAndProtocol(port));
}
